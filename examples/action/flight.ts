import { AnimationMixer, LoopOnce, type PerspectiveCamera } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

export interface Flight {
  readonly camera: PerspectiveCamera;
  readonly seconds: number;
  readonly mixer: AnimationMixer;
  start(): void;
}

/** The cut-scene's camera and its animation. `scripts/make-flight.ts` writes the file. */
export async function loadFlight(): Promise<Flight> {
  const { scene, cameras, animations } = await new GLTFLoader().loadAsync(new URL('flight.gltf', import.meta.url).href);
  const mixer = new AnimationMixer(scene);
  const action = mixer.clipAction(animations[0]).setLoop(LoopOnce, 1);
  action.clampWhenFinished = true;
  return {
    camera: cameras[0] as PerspectiveCamera,
    seconds: animations[0].duration,
    mixer,
    start: () => void action.reset().play(),
  };
}
