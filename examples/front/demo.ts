// The front page's live picture: the action game's hero runs round its court, filmed by one camera after another.
import { applyPose, createCameraService } from 'dollygrip';
import { Euler, MathUtils, PerspectiveCamera, Scene, WebGLRenderer } from 'three';
import { createLevel } from '../action/level.js';
import { addDaylight } from '../kit/daylight.js';
import { element, write } from '../kit/hud.js';
import { createHeroModel } from '../playground/hero-model.js';
import { type CameraName, cameras as definitions, CODE } from './cameras.js';

/** The hero's track is an ellipse with this centre and these radii, in metres. It runs between the pillars. */
const [CENTRE_Z, ACROSS, ALONG] = [-4, 6.8, 11.5];
/** Radians a second round the track. */
const PACE = 0.5;
/** Seconds that each camera runs, until the visitor chooses one. */
const SHOT_LENGTH = 5;
const BLEND = { type: 'keepComposition', duration: 1.2 };

export async function startDemo(canvas: HTMLCanvasElement): Promise<void> {
  const renderer = new WebGLRenderer({ canvas, antialias: true });
  renderer.shadowMap.enabled = true;
  renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
  const level = createLevel();
  const hero = createHeroModel();
  const runner = hero.object;
  runner.rotation.order = 'YXZ';
  runner.traverse((each) => (each.castShadow = true));
  const scene = new Scene().add(level.solid, level.scenery, runner);
  addDaylight(scene, { shadowRange: 30 });
  const camera = new PerspectiveCamera();
  const angles = new Euler();

  const cameras = await createCameraService({ cameras: definitions });
  await cameras.addCollider(level.solid);
  const target = cameras.track(runner);
  const buttons = [...element('shots').querySelectorAll('button')];
  const pause = element('pause');
  let [time, shot, touring, onScreen] = [0, 0, true, true];
  let paused = false;

  function setPaused(value: boolean): void {
    paused = value;
    pause.textContent = paused ? 'Play' : 'Pause';
  }

  function film(index: number, cut: boolean): void {
    const name = buttons[(shot = index)].value as CameraName;
    cameras.activate(name, { params: { target }, transition: cut ? 'cut' : BLEND });
    buttons.forEach((button, i) => (button.ariaPressed = String(i === index)));
    write('code', CODE[name]);
  }

  function run(dt: number): void {
    const angle = PACE * (time += dt);
    const [x, z] = [ACROSS * Math.cos(angle), -ALONG * Math.sin(angle)];
    const yaw = Math.atan2(-x, -z);
    hero.animate(dt, PACE * Math.hypot(x, z), false, undefined);
    runner.position.setX(ACROSS * Math.sin(angle)).setZ(CENTRE_Z + ALONG * Math.cos(angle));
    runner.rotation.y = yaw;
    level.crystal.rotation.y += dt;
    // This stands in for a player, who keeps the view behind the hero.
    const gap = MathUtils.radToDeg(yaw - angles.setFromQuaternion(camera.quaternion, 'YXZ').y);
    const turn = MathUtils.euclideanModulo(gap + 180, 360) - 180;
    cameras.look(MathUtils.damp(0, turn, 3, dt), 0);
  }

  buttons.forEach((button, index) =>
    button.addEventListener('click', () => {
      touring = false;
      film(index, paused);
    }),
  );
  pause.addEventListener('click', () => setPaused(!paused));
  new IntersectionObserver((entries) => (onScreen = entries.at(-1)!.isIntersecting)).observe(canvas);
  new ResizeObserver(() => {
    renderer.setSize(canvas.clientWidth, canvas.clientHeight, false);
    cameras.setViewport(canvas.clientWidth, canvas.clientHeight);
  }).observe(canvas);
  setPaused(matchMedia('(prefers-reduced-motion: reduce)').matches);
  film(0, true);

  let lastTime: number | undefined;
  renderer.setAnimationLoop((now) => {
    const dt = paused ? 0 : Math.min((now - (lastTime ?? now)) / 1000, 0.1);
    lastTime = now;
    if (!onScreen) return;
    run(dt);
    const due = Math.floor(time / SHOT_LENGTH) % buttons.length;
    if (touring && due !== shot) film(due, false);
    cameras.submit(dt);
    const pose = cameras.read();
    applyPose(pose, camera);
    if (pose.ready) renderer.render(scene, camera);
  });

  write('thread', cameras.transport === 'inline' ? 'on the main thread' : 'in a Web Worker');
  element('demo').classList.add('live');
  // For the browser's console, and for the tests.
  Object.assign(window, { demo: { cameras, camera, renderer, runner, level } });
}
