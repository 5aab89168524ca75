/** What never moves: the board, its tiles, and the two stands beside it. The tiles' tops are at y = 0. */
import {
  BufferAttribute,
  type BufferGeometry,
  CircleGeometry,
  Color,
  Group,
  type Material,
  Mesh,
  MeshBasicMaterial,
  MeshPhongMaterial,
  type Object3D,
  RingGeometry,
  ShadowMaterial,
  type Texture,
} from "three";
import type { PieceKind } from "../../../../src/domain/games/castles/view.ts";
import { CENTRES, type Point, polygon, SHADES } from "../board-state.ts";
import { type Finish, type Looks, MATERIALS } from "../looks.ts";
import { BOARD_RADIUS, marquetry, numerals } from "./paintings.ts";
import { slab } from "./shapes.ts";

export const STANDS: Readonly<Record<PieceKind, Point>> = { knight: [-6.3, 4.55], castle: [6.3, 4.55] };

/** What a ray finds, kept in an object's `userData`. */
export interface Target {
  readonly tile?: number;
  readonly piece?: PieceKind;
}

/** The name of the objects that a ray looks for. */
export const TARGET = "target";

export function asTarget(mesh: Mesh, target: Target): Mesh {
  return Object.assign(mesh, { name: TARGET, userData: target });
}

export function at<Placed extends Object3D>(object: Placed, [x, z]: Point, y = 0): Placed {
  object.position.set(x, y, z);
  return object;
}

const TILE_HEIGHT = 0.16;
const BOARD_HEIGHT = 0.55;
const SHADE_LEVELS = [1, 0.87, 0.75];

export function finish(material: MeshPhongMaterial, { colour, highlight, shininess }: Finish): void {
  material.setValues({ color: colour, specular: highlight, shininess });
}

/** Lays a texture over a shape from above, as it lies over the board. */
function draped(geometry: BufferGeometry): BufferGeometry {
  const { position } = geometry.attributes;
  const uv = new BufferAttribute(new Float32Array(position.count * 2), 2);
  for (let index = 0; index < position.count; index++) {
    uv.setXY(index, 0.5 + position.getX(index) / BOARD_RADIUS / 2, 0.5 - position.getZ(index) / BOARD_RADIUS / 2);
  }
  return geometry.setAttribute("uv", uv);
}

export class Furniture {
  readonly group = new Group();
  /** A user's own, in place of the wood. */
  texture: Texture | null = null;
  private readonly lit = new MeshPhongMaterial();
  /** FlatWhite takes no light either, so that the texture shows exactly as it is. */
  private readonly unlit = new MeshBasicMaterial();
  private readonly stand = new MeshPhongMaterial();
  private readonly shades = SHADE_LEVELS.map(() => new MeshPhongMaterial());
  private readonly ink = new MeshBasicMaterial({ map: numerals(), transparent: true, depthWrite: false });
  private readonly board: Mesh;
  private readonly wood = marquetry();

  constructor() {
    const boardShape = draped(slab(polygon(6, BOARD_RADIUS, 1 / 12), BOARD_HEIGHT, 0.12));
    this.board = this.add(boardShape, this.lit, [0, 0], -TILE_HEIGHT);
    const tileShape = slab(polygon(6, 0.955), TILE_HEIGHT + 0.06, 0.05);
    for (const [tile, centre] of CENTRES.entries())
      asTarget(this.add(tileShape, this.shades[SHADES[tile]], centre, 0), { tile });
    const standShape = slab(polygon(40, 1.22), BOARD_HEIGHT, 0.1);
    const padShape = slab(polygon(40, 1.04), TILE_HEIGHT + 0.06, 0.05);
    for (const piece of ["knight", "castle"] as const) {
      asTarget(this.add(standShape, this.stand, STANDS[piece], -TILE_HEIGHT), { piece });
      this.add(padShape, this.shades[0], STANDS[piece], 0);
    }

    // The floor has a hole under the board, where shading it would only cost time.
    const floorShape = new RingGeometry(BOARD_RADIUS - 0.3, 12.5, 6).rotateX(-Math.PI / 2);
    const floor = new ShadowMaterial({ opacity: 0.28, color: 0x1d1206 });
    this.add(floorShape, floor, [0, 0], -TILE_HEIGHT - BOARD_HEIGHT).castShadow = false;
    const inkShape = draped(new CircleGeometry(5.9, 6).rotateX(-Math.PI / 2));
    this.add(inkShape, this.ink, [0, 0], 0.01).castShadow = false;
  }

  dress(looks: Looks): void {
    const map = looks.textured ? (this.texture ?? this.wood) : null;
    const material = looks.board === "FlatWhite" ? this.unlit : this.lit;
    if (material.map !== map) Object.assign(material, { map, needsUpdate: true });
    this.board.material = material;
    finish(this.lit, MATERIALS[looks.board]);
    finish(this.stand, MATERIALS[looks.board]);
    this.stand.color.multiplyScalar(0.5);

    this.shades.forEach((shade, index) => {
      finish(shade, MATERIALS[looks.tiles]);
      shade.color.multiplyScalar(SHADE_LEVELS[index]);
    });
    const isDark = new Color(MATERIALS[looks.tiles].colour).g < 0.2;
    this.ink.setValues(isDark ? { color: 0xffffff, opacity: 0.6 } : { color: 0x3a2a14, opacity: 0.5 });
  }

  private add(geometry: BufferGeometry, material: Material, point: Point, y: number): Mesh {
    const mesh = at(new Mesh(geometry, material), point, y);
    mesh.castShadow = mesh.receiveShadow = true;
    this.group.add(mesh);
    return mesh;
  }
}
