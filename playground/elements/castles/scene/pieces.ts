/** The pieces on the board and on the stands, and the marks on the tiles, kept in step with the picture. */

import {
  type Color,
  CylinderGeometry,
  Group,
  Mesh,
  MeshBasicMaterial,
  RingGeometry,
  Sprite,
  SpriteMaterial,
} from "three";
import { remembered } from "../../../../src/domain/core/cache.ts";
import type { Piece, PieceKind } from "../../../../src/domain/games/castles/view.ts";
import { type BoardState, CENTRES, type Point } from "../board-state.ts";
import { drop, type Effect, explode } from "./effects.ts";
import { asTarget, at, STANDS, type Target } from "./furniture.ts";
import { counter } from "./paintings.ts";
import type { PieceFactory } from "./piece-factory.ts";

const GOLD = 0xffb81e;
const INK = 0x26213a;
const STAND_SCALE = 1.15;

export class Pieces {
  readonly group = new Group();
  /** By tile. A piece has an effect while it is moving. */
  private readonly placed = new Map<number, Piece & { readonly object: Group; effect?: Effect; time: number }>();
  /** All that is made afresh for each picture. */
  private readonly passing = new Group();
  private readonly inks = new Map<number, MeshBasicMaterial>();
  private readonly hexRing = new RingGeometry(0.79, 0.93, 6, 1, Math.PI / 2).rotateX(-Math.PI / 2);
  private readonly roundRing = new RingGeometry(0.86, 1.06, 40).rotateX(-Math.PI / 2);
  private readonly hull = new CylinderGeometry(0.35, 0.55, 1.2, 8).translate(0, 0.6, 0);
  private readonly count = new Sprite(new SpriteMaterial({ depthTest: false }));
  private counted = -1;

  constructor(private readonly factory: PieceFactory) {
    this.count.center.set(0.5, 1.45);
    this.count.scale.setScalar(0.85);
    this.count.renderOrder = 1;
    this.group.add(this.passing, at(this.count, STANDS.castle));
  }

  get isMoving(): boolean {
    return [...this.placed.values()].some(({ effect }) => effect);
  }

  advance(seconds: number): void {
    for (const piece of this.placed.values()) {
      piece.time += seconds;
      if (!piece.effect?.(piece.time)) piece.effect = undefined;
    }
  }

  /** Takes every piece off, so that the next picture makes them anew. */
  clear(): void {
    for (const tile of this.placed.keys()) this.replace(tile, null, false);
  }

  show(picture: BoardState): void {
    const { tiles } = picture.state;
    const changed = [...tiles.keys()].filter((tile) => {
      const [was, is] = [this.placed.get(tile), tiles[tile]];
      return was?.piece !== is?.piece || was?.owner !== is?.owner;
    });
    const arrivals = changed.filter((tile) => !this.placed.has(tile));
    const isAnimated = picture.isAnimated && arrivals.length === 1;
    if (!picture.isAnimated) this.advance(Number.POSITIVE_INFINITY);
    for (const tile of changed) this.replace(tile, tiles[tile], isAnimated);

    this.passing.clear();
    for (const tile of this.placed.keys()) this.addTarget(CENTRES[tile], { tile });
    this.showStands(picture);
    this.showMarks(picture);
  }

  private replace(tile: number, piece: Piece | null, isAnimated: boolean): void {
    const old = this.placed.get(tile);
    old?.effect?.(Number.POSITIVE_INFINITY);
    old?.object.removeFromParent();
    this.placed.delete(tile);
    if (!piece) return;
    const object = at(this.factory.make(piece), CENTRES[tile]);
    this.group.add(object);
    const move = (): Effect => (old ? explode(old.object, object, this.factory.colourOf(old.owner)) : drop(object));
    const effect = isAnimated ? move() : undefined;
    effect?.(0);
    this.placed.set(tile, { ...piece, object, effect, time: 0 });
  }

  private showStands({ state: { castlesLeft }, mover, selected }: BoardState): void {
    const stand = (piece: PieceKind, object: Group): void => {
      object.scale.setScalar(STAND_SCALE);
      this.passing.add(at(object, STANDS[piece], piece === selected ? 0.35 : 0));
      this.addTarget(STANDS[piece], { piece }).scale.setScalar(1.6);
    };
    stand("knight", this.factory.make({ piece: "knight", owner: mover }));
    if (castlesLeft > 0) stand("castle", this.factory.make({ piece: "castle", owner: null }));
    if (selected) this.mark(this.roundRing, STANDS[selected], GOLD);

    if (castlesLeft === this.counted) return;
    this.counted = castlesLeft;
    this.count.material.map = counter(castlesLeft);
  }

  private showMarks({ latest, cursor, preview }: BoardState): void {
    const rings = new Map<number | null, Color | number>([[latest, GOLD]]).set(cursor, INK);
    for (const { tile, to } of preview?.handovers ?? []) rings.set(tile, this.factory.colourOf(to));
    for (const [tile, colour] of rings) if (tile !== null) this.mark(this.hexRing, CENTRES[tile], colour);
    if (preview && cursor !== null) this.passing.add(at(this.factory.ghost(preview.piece), CENTRES[cursor]));
  }

  private mark(ring: RingGeometry, point: Point, colour: Color | number): void {
    const hex = typeof colour === "number" ? colour : colour.getHex();
    const ink = remembered(this.inks, hex, () => new MeshBasicMaterial({ color: hex }));
    this.passing.add(at(new Mesh(ring, ink), point, 0.02));
  }

  /** A plain unseen shape that rays find in place of a piece, whose mesh may be large. */
  private addTarget(point: Point, target: Target): Mesh {
    const hull = asTarget(at(new Mesh(this.hull, this.count.material), point), target);
    hull.visible = false;
    this.passing.add(hull);
    return hull;
  }
}
