// Starts the playground, and runs its loop in the order that its transport needs.
import { createOccluderFader } from 'dollygrip';
import { createCameraInput } from 'dollygrip/input';
import { PerspectiveCamera, Scene, Vector3, WebGLRenderer } from 'three';
import { createCameraControl, FOV } from './camera-control.js';
import { createHero } from './hero.js';
import { createHud, showFailure } from './hud.js';
import { createInput } from './input.js';
import { createInspectorSwitch } from './inspector-switch.js';
import { createLevel } from './level.js';
import { createQuest } from './quest.js';
import { createRandom } from '../kit/random.js';
import { addSky } from './sky.js';

/** Collider layers, as the camera file uses them: what stops the camera, and what fades for it. */
const [FIRM, SOFT] = [1, 2];
/** Degrees of turn for each pixel or count, at the running field of view. */
const TURN = 0.0025 * FOV.run;
/** Seconds. A longer frame slows the game down, so that the hero cannot step through a solid. */
const LONGEST_STEP = 0.1;

async function start(canvas: HTMLCanvasElement): Promise<void> {
  const renderer = new WebGLRenderer({ canvas, antialias: true });
  renderer.shadowMap.enabled = true;
  const scene = new Scene();
  const camera = new PerspectiveCamera();

  const random = createRandom(20_240_611);
  const level = createLevel(random);
  const hero = createHero(level.solids, level.lodge.walls);
  const transport = new URLSearchParams(location.search).get('transport') ?? 'auto';
  const control = await createCameraControl(camera, hero.object, transport);
  await Promise.all([
    control.cameras.addCollider(level.firm, { layers: FIRM }),
    control.cameras.addCollider(level.lodge.door, { layers: FIRM, dynamic: true }),
    control.cameras.addCollider(level.soft, { layers: SOFT }),
  ]);
  const fader = createOccluderFader(control.cameras, { subject: hero.object, lensRange: [0.05, 0.3] });
  const quest = createQuest(level, hero, control, random);
  const updateHud = createHud(control, quest);
  const input = createInput(canvas);
  const look = createCameraInput(control.cameras, canvas, { degreesPerCount: TURN, degreesPerPixel: TURN });
  const switchInspector = createInspectorSwitch(control.cameras, { scene, renderer, camera });
  addSky(scene, random);
  scene.add(level.object, hero.object, quest.object);

  function resize(): void {
    renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    renderer.setSize(innerWidth, innerHeight, false);
    control.cameras.setViewport(innerWidth, innerHeight);
  }
  window.addEventListener('resize', resize);
  resize();

  const sight = new Vector3();
  let aimToggled = false;
  let lastTime: number | undefined;

  function playTour(): void {
    try {
      control.playTour();
    } catch (error) {
      showFailure(error);
    }
  }

  function update(dt: number, realDt: number): void {
    if (input.pressed('inspect')) switchInspector().catch(showFailure);
    if (input.pressed('toggleAim')) aimToggled = !aimToggled;
    if (input.pressed('cutscene')) {
      if (control.inCutscene) control.endCutscene();
      else control.play({ camera: 'circle', subject: hero.object, radius: 13, height: 7.5 });
    }
    if (input.pressed('tour')) playTour();
    level.lodge.update(dt, hero.object.position);
    hero.update(dt, input, control.heading, control.aiming ? Math.asin(camera.getWorldDirection(sight).y) : undefined);
    look.update(realDt);
    control.submit(dt, realDt, aimToggled || input.held('aim'), hero.sprinting);

    // The cameras are evaluated meanwhile.
    if (control.aiming && input.pressed('shoot')) quest.shoot(camera);
    quest.update(dt);
    updateHud(dt);
    input.endFrame();
  }

  function draw(dt: number): void {
    control.apply();
    // Zooming in slows the turn.
    look.turnScale = camera.fov / FOV.run;
    fader.update(dt);
    renderer.render(scene, camera);
  }

  // On `message` a pose arrives between frames, so each frame draws the last one's scene before it moves on.
  const steps = control.cameras.transport === 'message' ? [draw, update] : [update, draw];
  renderer.setAnimationLoop((time) => {
    const realDt = (time - (lastTime ?? time)) / 1000;
    lastTime = time;
    for (const step of steps) step(Math.min(realDt, LONGEST_STEP), realDt);
  });

  // For the browser's console, and for the tests.
  Object.assign(window, {
    playground: { cameras: control.cameras, camera, hero: hero.object, quest, lodge: level.lodge },
  });
}

start(document.querySelector('canvas')!).catch(showFailure);
