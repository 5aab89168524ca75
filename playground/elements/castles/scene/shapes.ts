/** The geometry of the pieces. Each stands on y = 0, and fits a tile of radius 1. */
import { cells, positions } from "bunny";
import {
  BoxGeometry,
  BufferAttribute,
  BufferGeometry,
  CapsuleGeometry,
  ConeGeometry,
  CylinderGeometry,
  ExtrudeGeometry,
  Shape,
  Vector2,
  Vector3,
} from "three";
import { mergeGeometries, toCreasedNormals } from "three/addons/utils/BufferGeometryUtils.js";
import type { Mesh } from "../../../../src/formats/mesh.ts";
import { type Point, polygon } from "../board-state.ts";

/** The parts of a piece that are coloured separately. Doors and windows are `dark`. */
export type Paint = "body" | "wall" | "roof" | "dark";

export type Model = Readonly<Partial<Record<Paint, BufferGeometry>>>;

const FOOTPRINT = 1.27;
const TALLEST = 1.6;
/** Edges sharper than this stay sharp. */
const CREASE = Math.PI / 3.6;

export function outlineOf(corners: readonly Point[], scale = 1): Shape {
  return new Shape(corners.map(([x, y]) => new Vector2(x * scale, -y * scale)));
}

/** A bevelled plate with its top at y = 0. */
export function slab(corners: readonly Point[], thickness: number, bevel: number): BufferGeometry {
  const depth = thickness - 2 * bevel;
  const options = { depth, bevelSize: bevel, bevelThickness: bevel, bevelOffset: -bevel, bevelSegments: 2 };
  return new ExtrudeGeometry(outlineOf(corners), options).rotateX(-Math.PI / 2).translate(0, -depth - bevel, 0);
}

function standing(vertices: Float32Array, triangles: Uint32Array): BufferGeometry {
  const geometry = new BufferGeometry()
    .setAttribute("position", new BufferAttribute(vertices, 3))
    .setIndex(new BufferAttribute(triangles, 1))
    .center();
  const size = geometry.boundingBox?.getSize(new Vector3()) ?? new Vector3(1, 1, 1);
  const scale = Math.min(FOOTPRINT / Math.max(size.x, size.z), TALLEST / size.y);
  return geometry.translate(0, size.y / 2, 0).scale(scale, scale, scale);
}

export function modelOf({ positions, triangles }: Mesh): Model {
  // Creasing welds vertices within a hundredth of a unit, so a fine mesh is enlarged for it.
  const enlarged = standing(positions, triangles).scale(100, 100, 100);
  return { body: toCreasedNormals(enlarged, CREASE).scale(0.01, 0.01, 0.01) };
}

export function bunny(): Model {
  const geometry = standing(Float32Array.from(positions.flat()), Uint32Array.from(cells.flat()));
  geometry.computeVertexNormals();
  return { body: geometry };
}

function block(width: number, height: number, depth: number, floor: number): BufferGeometry {
  return new BoxGeometry(width, height, depth).translate(0, floor + height / 2, 0);
}

function drum(top: number, bottom: number, height: number, floor: number): BufferGeometry {
  return new CylinderGeometry(top, bottom, height, 14).translate(0, floor + height / 2, 0);
}

function spire(radius: number, height: number, floor: number): BufferGeometry {
  return new ConeGeometry(radius, height, 14).translate(0, floor + height / 2, 0);
}

function opening(width: number, height: number, middle: number): BufferGeometry {
  return new CapsuleGeometry(width / 2, height - width, 3, 8).scale(1, 1, 0.3).translate(0, middle, 0);
}

function onEverySide(parts: readonly BufferGeometry[]): BufferGeometry[] {
  return [0, 1, 2, 3].flatMap((side) => parts.map((part) => part.clone().rotateY((side * Math.PI) / 2)));
}

/** A round keep inside four battlemented walls, with a turret at each corner. */
export function castle(): Model {
  const reach = 0.42;
  const atCorner = (part: BufferGeometry): BufferGeometry => part.translate(reach, 0, reach);
  const curtain = [
    block(2 * reach, 0.44, 0.12, 0),
    ...[-0.16, 0, 0.16].map((x) => block(0.09, 0.09, 0.12, 0.44).translate(x, 0, 0)),
  ];
  const walls = onEverySide([
    ...curtain.map((part) => part.translate(0, 0, reach)),
    ...[drum(0.15, 0.19, 0.66, 0), drum(0.195, 0.15, 0.07, 0.6), drum(0.195, 0.195, 0.06, 0.67)].map(atCorner),
  ]);
  const crown = polygon(8, 0.29).map(([x, z]) =>
    block(0.11, 0.09, 0.06, 1.12).rotateY(Math.atan2(x, z)).translate(x, 0, z),
  );
  const keep = [drum(0.25, 0.28, 1, 0), drum(0.32, 0.25, 0.1, 0.94), drum(0.32, 0.32, 0.08, 1.04), ...crown];
  const roofs = [...onEverySide([atCorner(spire(0.225, 0.4, 0.73))]), spire(0.25, 0.55, 1.12)];
  const openings = [
    opening(0.22, 0.46, 0.11).translate(0, 0, reach + 0.05),
    ...onEverySide([
      opening(0.09, 0.2, 0.76).translate(0, 0, 0.255),
      opening(0.05, 0.15, 0.44)
        .translate(0, 0, 0.162)
        .rotateY(Math.PI / 4)
        .translate(reach, 0, reach),
    ]),
  ];
  return {
    wall: mergeGeometries([...walls, ...keep]),
    roof: mergeGeometries(roofs),
    dark: mergeGeometries(openings),
  };
}
