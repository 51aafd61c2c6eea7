import { createOccluderFader } from 'dollygrip';
import { createCameraInput } from 'dollygrip/input';
import { PerspectiveCamera, Scene, Vector3, WebGLRenderer } from 'three';
import { createCameraCrew } from './camera-crew.js';
import { FIRM, FOV, SOFT } from './cameras.js';
import { createHero } from './hero.js';
import { createHud, showFailure } from './hud.js';
import { createInput } from './input.js';
import { createInspectorSwitch } from './inspector-switch.js';
import { createLevel } from './level.js';
import { createQuest } from './quest.js';
import { createRandom } from '../kit/random.js';
import { addSky } from './sky.js';

/** Degrees of turn for each pixel or count, at the running field of view. */
const TURN = 0.0025 * FOV.run;
/** Seconds. A longer frame slows the game down, so that the hero cannot step through a solid. */
const LONGEST_STEP = 0.1;
/** Metres. A wall may push the camera this near to the hero's head, which is then left out of the picture. */
const TOO_NEAR = 0.8;

async function start(canvas: HTMLCanvasElement): Promise<void> {
  const renderer = new WebGLRenderer({ canvas, antialias: true });
  renderer.shadowMap.enabled = true;
  const scene = new Scene();
  const camera = new PerspectiveCamera();

  const random = createRandom(20_240_611);
  const level = createLevel(random);
  const hero = createHero(level.solids, level.lodge.walls);
  const transport = new URLSearchParams(location.search).get('transport') ?? 'auto';
  const crew = await createCameraCrew(camera, hero.object, transport);
  await Promise.all([
    crew.cameras.addCollider(level.firm, { layers: FIRM }),
    crew.cameras.addCollider(level.lodge.door, { layers: FIRM, dynamic: true }),
    crew.cameras.addCollider(level.soft, { layers: SOFT }),
  ]);
  const fader = createOccluderFader(crew.cameras);
  const quest = createQuest(level, hero, crew, random);
  const updateHud = createHud(crew, quest);
  const input = createInput(canvas);
  const look = createCameraInput(crew.cameras, canvas, { degreesPerCount: TURN, degreesPerPixel: TURN });
  const switchInspector = createInspectorSwitch(crew.cameras, { scene, renderer, camera });
  addSky(scene, random);
  scene.add(level.object, hero.object, quest.object);

  function resize(): void {
    renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    renderer.setSize(innerWidth, innerHeight, false);
    crew.cameras.setViewport(innerWidth, innerHeight);
  }
  window.addEventListener('resize', resize);
  resize();

  const sight = new Vector3();
  const head = new Vector3();
  let aimToggled = false;
  let lastTime: number | undefined;

  function update(dt: number): void {
    if (input.pressed('inspect')) switchInspector().catch(showFailure);
    if (input.pressed('toggleAim')) aimToggled = !aimToggled;
    if (input.pressed('cutscene')) {
      if (crew.inCutscene) crew.endCutscene();
      else crew.play({ subject: hero.object, radius: 13, height: 7.5 });
    }
    level.lodge.update(dt, hero.object.position);
    hero.update(dt, input, crew.heading, crew.aiming ? Math.asin(camera.getWorldDirection(sight).y) : undefined);
    look.update(dt);
    crew.submit(dt, aimToggled || input.held('aim'), hero.sprinting);

    // The cameras are evaluated meanwhile.
    if (crew.aiming && input.pressed('shoot')) quest.shoot(camera);
    quest.update(dt);
    updateHud(dt);
    input.endFrame();
  }

  function draw(dt: number): void {
    crew.apply();
    // Zooming in slows the turn.
    look.turnScale = camera.fov / FOV.run;
    fader.update(dt);
    head.copy(hero.object.position).y += 1.5;
    hero.object.visible = camera.position.distanceTo(head) > TOO_NEAR;
    renderer.render(scene, camera);
  }

  // On `message` a pose arrives between frames, so each frame draws the last one's scene before it moves on.
  const steps = crew.cameras.transport === 'message' ? [draw, update] : [update, draw];
  renderer.setAnimationLoop((time) => {
    const dt = Math.min((time - (lastTime ?? time)) / 1000, LONGEST_STEP);
    lastTime = time;
    for (const step of steps) step(dt);
  });

  // For the browser's console, and for the tests.
  Object.assign(window, {
    playground: { cameras: crew.cameras, camera, hero: hero.object, quest, lodge: level.lodge },
  });
}

start(document.querySelector('canvas')!).catch(showFailure);
