/** Makes pieces. They share their geometry and materials, so one change repaints them all. */
import {
  Box3,
  type BufferGeometry,
  type Color,
  CylinderGeometry,
  DoubleSide,
  Group,
  type Material,
  MathUtils,
  Mesh,
  MeshBasicMaterial,
  MeshPhongMaterial,
  ShapeGeometry,
} from "three";
import type { Seat } from "../../../../src/domain/core/outcome.ts";
import type { Piece, PieceKind } from "../../../../src/domain/games/castles/view.ts";
import { EMBLEMS } from "../board-state.ts";
import { type Finish, MATERIALS, type MaterialName } from "../looks.ts";
import { finish } from "./furniture.ts";
import { bunny, castle, type Model, outlineOf, type Paint, slab } from "./shapes.ts";

const DEFAULT_MODELS = { knight: bunny, castle };

const NOBODY = EMBLEMS.length;
const STONE = 0x8d8b88;
const BASE_HEIGHT = 0.12;

/** The name of the emblem above a castle, which the board turns to face the camera. */
export const STANDARD = "standard";

type Livery = Record<"body" | "wall" | "roof" | "base", MeshPhongMaterial> & { flag: MeshBasicMaterial };

/** The materials of one owner's pieces. */
function liveryOf(): Livery {
  // Users' meshes may be open, or wound either way.
  const paint = (): MeshPhongMaterial => new MeshPhongMaterial({ side: DoubleSide });
  return { body: paint(), wall: paint(), roof: paint(), base: paint(), flag: new MeshBasicMaterial() };
}

export class PieceFactory {
  private readonly models: Record<PieceKind, Model> = { knight: bunny(), castle: castle() };
  /** By seat, then nobody's. */
  private readonly liveries = Array.from({ length: NOBODY + 1 }, liveryOf);
  private readonly bases = EMBLEMS.map((corners) => slab(corners, BASE_HEIGHT, 0.03).scale(0.8, 1, 0.8));
  private readonly flags = EMBLEMS.map((corners) => new ShapeGeometry(outlineOf(corners, 0.19)));
  private readonly pole = new CylinderGeometry(0.015, 0.015, 0.5, 5);
  private readonly dark = new MeshBasicMaterial({ color: 0x2a2130 });
  private readonly white = new MeshBasicMaterial();
  private readonly mist = new MeshPhongMaterial({ transparent: true, opacity: 0.55 });

  /** `null` goes back to the default. Pieces that were made before stay as they are. */
  setModel(piece: PieceKind, model: Model | null): void {
    this.models[piece] = model ?? DEFAULT_MODELS[piece]();
  }

  /** Bodies and walls are of the material. Bases, roofs and flags keep the owner's colour, whatever it is. */
  dress(name: MaterialName, colours: readonly number[]): void {
    const material: Finish = MATERIALS[name];
    this.liveries.forEach(({ body, wall, roof, base, flag }, seat) => {
      flag.color.set(colours[seat] ?? STONE);
      const { h, s, l } = flag.color.getHSL({ h: 0, s: 0, l: 0 });
      // A colour meant for text on a pale page is too dark once shaded, and one for a dark page too faint.
      roof.color.setHSL(h, Math.min(s, 0.85), MathUtils.clamp(l, 0.27, 0.36));
      base.color.copy(roof.color);
      finish(body, material);
      finish(wall, material);
      if (!material.glazed) return;
      body.color.copy(roof.color);
      wall.color.lerp(roof.color, seat === NOBODY ? 0.62 : 0.72);
      base.color.multiplyScalar(0.4);
    });
  }

  colourOf(owner: Seat | null): Color {
    return this.liveries[owner ?? NOBODY].flag.color;
  }

  /** A piece stands on its owner's emblem, and a castle also flies it. */
  make({ piece, owner }: Piece): Group {
    const livery = this.liveries[owner ?? NOBODY];
    const figure = this.figure(piece, (paint) => (paint === "dark" ? this.dark : livery[paint]));
    const made = new Group().add(figure);
    if (owner !== null) {
      const base = new Mesh(this.bases[owner], livery.base);
      base.position.y = figure.position.y = BASE_HEIGHT;
      made.add(base);
    }
    made.traverse((part) => (part.castShadow = part.receiveShadow = true));
    if (owner !== null && piece === "castle") made.add(this.standard(owner, new Box3().setFromObject(figure).max.y));
    return made;
  }

  /** A see-through piece, for a move that is only being weighed. */
  ghost({ piece, owner }: Piece): Group {
    this.mist.color.copy(this.colourOf(owner));
    return this.figure(piece, () => this.mist);
  }

  private figure(piece: PieceKind, materialOf: (paint: Paint) => Material): Group {
    const parts = Object.entries(this.models[piece]) as [Paint, BufferGeometry][];
    return new Group().add(...parts.map(([paint, geometry]) => new Mesh(geometry, materialOf(paint))));
  }

  private standard(owner: Seat, height: number): Group {
    const border = new Mesh(this.flags[owner], this.white);
    border.scale.setScalar(1.4);
    border.position.z = 0.03;
    const flag = new Mesh(this.flags[owner], this.liveries[owner].flag);
    flag.position.z = 0.05;
    const sign = Object.assign(new Group().add(border, flag), { name: STANDARD });
    sign.position.y = 0.3;
    const standard = new Group().add(new Mesh(this.pole, this.dark), sign);
    standard.position.y = height;
    return standard;
  }
}
