/** The camera and the light, each on an orbit round the board. */
import {
  DirectionalLight,
  Group,
  HemisphereLight,
  MathUtils,
  Mesh,
  MeshBasicMaterial,
  PerspectiveCamera,
  SphereGeometry,
  Spherical,
  SpotLight,
  Vector3,
} from "three";
import type { Mode } from "../looks.ts";

/** Radii are multiples of the usual distance. */
function homeOrbits(): Record<Mode, Spherical> {
  return { camera: new Spherical(1, 0.68, 0), light: new Spherical(1, 0.8, -0.95) };
}

const FIELD_OF_VIEW = 28;
/** Half of what the camera must take in, across and up. */
const HALF_WIDTH = 8.6;
const HALF_HEIGHT = 6.1;
const FOCUS = new Vector3(0, 0, 0.65);

const LIGHT_DISTANCE = 26;
const LIT_RADIUS = 11.5;

export class CameraRig {
  readonly camera = new PerspectiveCamera(FIELD_OF_VIEW, 1, 1, 200);
  readonly lights = new Group();
  mode: Mode = "camera";
  private readonly key = new SpotLight(0xfff3e0, 58, 0, 0.5, 0.15, 1);
  /** Shows where the light is while it is being moved. It hangs part of the way there, to stay in sight. */
  private readonly lamp = new Mesh(new SphereGeometry(0.32, 20, 12), new MeshBasicMaterial({ color: 0xffc845 }));
  private orbits = homeOrbits();

  constructor(private readonly moved: () => void) {
    const rim = new DirectionalLight(0xcfe0ff, 0.55);
    rim.position.set(8, 4, -5);
    this.key.castShadow = true;
    this.key.shadow.mapSize.setScalar(1024);
    this.key.shadow.normalBias = 0.05;
    this.key.shadow.radius = 1.5;
    this.key.shadow.camera.near = 2;
    this.lights.add(new HemisphereLight(0xf2f5ff, 0xb09a80, 1.45), rim, this.key, this.lamp);
  }

  reset(): void {
    this.orbits = homeOrbits();
    this.moved();
  }

  /** Angles are in radians, as the hand moves: the board follows it in camera mode, and the light in light mode. */
  orbit(right: number, down: number): void {
    const orbit = this.orbits[this.mode];
    const sign = this.mode === "camera" ? -1 : 1;
    orbit.theta += sign * right;
    orbit.phi = MathUtils.clamp(orbit.phi + sign * down, 0.05, 1.4);
    this.moved();
  }

  /** Above 1 is farther. */
  dolly(factor: number): void {
    const orbit = this.orbits[this.mode];
    orbit.radius = MathUtils.clamp(orbit.radius * factor, 0.5, 2);
    this.moved();
  }

  aim(aspect: number): void {
    const { camera, key, lamp, orbits } = this;
    const distance = Math.max(HALF_WIDTH / aspect, HALF_HEIGHT) / Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2));
    const focus = FOCUS.clone().applyAxisAngle(camera.up, orbits.camera.theta);
    camera.aspect = aspect;
    camera.position.setFromSpherical(orbits.camera).multiplyScalar(distance).add(focus);
    camera.far = 4 * distance;
    camera.lookAt(focus);
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();

    key.position.setFromSpherical(orbits.light).multiplyScalar(LIGHT_DISTANCE);
    key.angle = Math.asin(LIT_RADIUS / key.position.length());
    lamp.position.copy(key.position).multiplyScalar(0.22);
    lamp.visible = this.mode === "light";
  }
}
