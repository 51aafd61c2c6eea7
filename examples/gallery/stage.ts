import { applyPose, type CameraPose } from 'dollygrip';
import * as THREE from 'three';
import { scenery } from './models.js';
import type { Overlay } from './overlay.js';
import type { Take } from './take.js';

const SKY = 0xdcebf7;

/** Draws any scene twice, each into a 2D canvas: through its camera, and from outside. */
export class Stage {
  readonly #renderer = new THREE.WebGLRenderer({ antialias: true });
  readonly #world = new THREE.Scene().add(scenery());
  readonly #cameras = { perspective: new THREE.PerspectiveCamera(), orthographic: new THREE.OrthographicCamera() };

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.#renderer.setSize(width, height, false);
    this.#renderer.setClearColor(SKY);
  }

  draw(take: Take, overlay: Overlay, through: CanvasRenderingContext2D, outside: CanvasRenderingContext2D): void {
    const camera = this.#cameras[take.pose.projection];
    applyPose(take.pose, camera);
    overlay.update(camera, take.dots);
    this.#world.add(take.models, overlay.models);
    this.#render(camera, through);
    grade(take.pose, through);
    this.#render(overlay.camera, outside);
    this.#world.remove(take.models, overlay.models);

    through.fillStyle = '#d6204b';
    for (const [x, y] of take.scene.marks ?? []) {
      const [left, top] = [((1 + x) * this.width) / 2, ((1 - y) * this.height) / 2];
      through.fillRect(left - 8, top - 1, 16, 2);
      through.fillRect(left - 1, top - 8, 2, 16);
    }
  }

  #render(camera: THREE.Camera, into: CanvasRenderingContext2D): void {
    this.#renderer.render(this.#world, camera);
    into.drawImage(this.#renderer.domElement, 0, 0);
  }
}

/** Stands in for a game's post-processing. */
function grade({ exposure, channels }: CameraPose, picture: CanvasRenderingContext2D): void {
  const { width, height } = picture.canvas;
  if (exposure < 0) {
    // The canvas holds light to the power of about 1 / 2.2.
    picture.fillStyle = `rgb(0 0 0 / ${1 - 2 ** (exposure / 2.2)})`;
    picture.fillRect(0, 0, width, height);
  }
  if (!channels.vignette) return;
  const shade = picture.createRadialGradient(width / 2, height / 2, height / 4, width / 2, height / 2, width / 1.8);
  shade.addColorStop(0, 'transparent');
  shade.addColorStop(1, `rgb(0 0 0 / ${channels.vignette})`);
  picture.fillStyle = shade;
  picture.fillRect(0, 0, width, height);
}
