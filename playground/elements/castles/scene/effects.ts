/** What moves: a piece that drops in, a castle that explodes, and the one that rises in its place. */
import {
  BoxGeometry,
  Color,
  Float32BufferAttribute,
  Group,
  IcosahedronGeometry,
  InstancedMesh,
  MathUtils,
  Mesh,
  MeshBasicMaterial,
  MeshPhongMaterial,
  Object3D,
  RingGeometry,
  Vector3,
} from "three";

/** Shows its state `time` seconds in, and returns whether it goes on. At `Infinity` it must leave things at rest. */
export type Effect = (time: number) => boolean;

const DROP = 0.28;
const SQUASH = 0.22;
const BLAST = 1.15;
const RISE = 0.55;
const GRAVITY = 17;
const BRICKS = 56;
const PUFFS = 24;

const FLASH = new Color(0xfff2b0);
const FLAME = new Color(0xff7a14);
const SMOKE = new Color(0x6d6668);
const RUBBLE = new MeshPhongMaterial();
const FIRE = new MeshBasicMaterial({ vertexColors: true });
const GLOW = new MeshBasicMaterial({ color: FLASH });

/** Works out each instance's matrix. */
const dummy = new Object3D();

/** How far `time` is through a span, from 0 to 1. */
function through(time: number, start: number, length: number): number {
  return MathUtils.clamp((time - start) / length, 0, 1);
}

function easeOut(part: number): number {
  return 1 - (1 - part) ** 3;
}

export function drop(piece: Object3D): Effect {
  return (time) => {
    const squash = 0.16 * Math.sin(Math.PI * through(time, DROP, SQUASH));
    piece.position.y = 2.2 * (1 - through(time, 0, DROP) ** 2);
    piece.scale.set(1 + squash / 2, 1 - squash, 1 + squash / 2);
    return time < DROP + SQUASH;
  };
}

function scattered(count: number, slowest: number, fastest: number): Vector3[] {
  return Array.from({ length: count }, () => {
    const direction = new Vector3().randomDirection();
    return direction.setY(Math.abs(direction.y)).multiplyScalar(MathUtils.randFloat(slowest, fastest));
  });
}

/** Fire takes no light, so its facets carry their own shading. */
function facetedBall(): IcosahedronGeometry {
  const ball = new IcosahedronGeometry(1, 1);
  ball.computeVertexNormals();
  const { normal } = ball.attributes;
  const shades = Array.from({ length: normal.count * 3 }, (_, at) => 0.85 + 0.45 * normal.getY(Math.floor(at / 3)));
  return ball.setAttribute("color", new Float32BufferAttribute(shades, 3));
}

function throwBricks(bricks: InstancedMesh, throws: readonly Vector3[], age: number): void {
  throws.forEach((speed, brick) => {
    const flight = Math.min(age, (2 * speed.y) / GRAVITY + 0.08);
    const height = 0.6 + speed.y * flight - (GRAVITY * flight * flight) / 2;
    dummy.position.set(speed.x * flight, Math.max(0.06, height), speed.z * flight);
    dummy.rotation.set(brick + speed.z * flight * 4, brick, speed.x * flight * 4);
    dummy.scale.setScalar((0.6 + (brick % 4) / 5) * (1 - through(age, BLAST - 0.3, 0.3)));
    dummy.updateMatrix();
    bricks.setMatrixAt(brick, dummy.matrix);
  });
  bricks.instanceMatrix.needsUpdate = true;
}

/** Each puff goes from flash to flame to smoke, and shrinks away. */
function billow(puffs: InstancedMesh, drifts: readonly Vector3[], age: number): void {
  drifts.forEach((drift, puff) => {
    const life = through(age, 0, 0.5 + (puff % 5) / 10);
    dummy.position.copy(drift).multiplyScalar(easeOut(life));
    dummy.position.y += 0.5 + life * life;
    dummy.scale.setScalar((0.4 + (puff % 3) / 8) * easeOut(through(life, 0, 0.15)) * (1 - life ** 2));
    dummy.updateMatrix();
    puffs.setMatrixAt(puff, dummy.matrix);
    puffs.setColorAt(
      puff,
      FLASH.clone()
        .lerp(FLAME, through(life, 0, 0.3))
        .lerp(SMOKE, through(life, 0.4, 0.3)),
    );
  });
  puffs.instanceMatrix.needsUpdate = true;
  if (puffs.instanceColor) puffs.instanceColor.needsUpdate = true;
}

/** Once the piece that caused it has landed, `fallen` bursts into bricks of its colour, and `risen` grows. */
export function explode(fallen: Object3D, risen: Object3D, colour: Color): Effect {
  const bricks = new InstancedMesh(new BoxGeometry(0.28, 0.16, 0.18), RUBBLE, BRICKS);
  const puffs = new InstancedMesh(facetedBall(), FIRE, PUFFS);
  const wave = new Mesh(new RingGeometry(0.9, 1, 40).rotateX(-Math.PI / 2), GLOW);
  const blast = new Group().add(bricks, puffs, wave);
  const throws = scattered(BRICKS, 2.6, 5.4).map((speed) => speed.setY(speed.y + 2.5));
  const drifts = scattered(PUFFS, 0.6, 1.7);
  for (let brick = 0; brick < BRICKS; brick++) bricks.setColorAt(brick, colour.clone().lerp(FLASH, (brick % 3) / 10));
  bricks.castShadow = true;
  bricks.frustumCulled = puffs.frustumCulled = false;
  blast.position.copy(risen.position).setY(0.03);
  risen.parent?.add(blast, fallen);

  return (time) => {
    const age = MathUtils.clamp(time - DROP, 0, BLAST);
    fallen.visible = age === 0;
    fallen.rotation.z = 0.06 * Math.sin(70 * Math.min(time, DROP));
    blast.visible = age > 0;
    throwBricks(bricks, throws, age);
    billow(puffs, drifts, age);
    wave.scale.setScalar(0.5 + 2.1 * easeOut(through(age, 0, 0.4)));
    wave.visible = age < 0.3;

    const grown = through(age, 0.45, RISE);
    risen.visible = grown > 0;
    risen.scale.set(easeOut(grown), easeOut(grown) + 0.3 * Math.sin(Math.PI * grown), easeOut(grown));
    if (age < BLAST) return true;
    blast.removeFromParent();
    fallen.removeFromParent();
    return false;
  };
}
