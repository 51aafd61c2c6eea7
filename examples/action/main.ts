// Starts the action game: its stage, its controls, its menu and its loop.
import { applyPose, type CameraPose, createCameraService, createOccluderFader, worldToScreen } from 'dollygrip';
import { createCameraInput } from 'dollygrip/input';
import { PerspectiveCamera, Vector3 } from 'three';
import {
  addDaylight,
  addTouchControls,
  createStage,
  element,
  playsByTouch,
  show,
  showFailure,
  write,
} from '../kit/index.js';
import { SETUP } from './cameras.js';
import { loadFlight } from './flight.js';
import { Game } from './game.js';

const spot = new Vector3();

const modeOf = ({ paused, cutscene, stance }: Game): string => (paused ? 'menu' : cutscene ? 'cutscene' : stance);

function writeHud(game: Game): void {
  const { battle, hero } = game;
  const mode = modeOf(game);
  if (document.body.dataset.mode !== mode) document.body.dataset.mode = mode;
  document.body.classList.toggle('cutscene', mode === 'cutscene');
  write('wave', `${battle.wave}`);
  write('left', `${battle.living.length}`);
  write('shield', '■'.repeat(hero.shield));
}

function markEnemy(game: Game, pose: CameraPose): void {
  const marked = modeOf(game) === 'lock' && worldToScreen(pose, game.enemy!.position, spot);
  show('marker', marked);
  if (marked) Object.assign(element('marker').style, { left: `${50 + 50 * spot.x}%`, top: `${50 - 50 * spot.y}%` });
}

async function start(): Promise<void> {
  const stage = createStage();
  const [cameras, flight] = await Promise.all([createCameraService(SETUP), loadFlight()]);
  const game = new Game(cameras, flight);
  const { level, hero, battle } = game;
  await game.addColliders();
  addDaylight(stage.scene, { shadowRange: 30 });
  stage.scene.add(level.solid, level.scenery, hero.object, battle.object);

  const camera = new PerspectiveCamera();
  const characters = battle.sentinels.map(({ object }) => object);
  // The camera may come within half a metre of the hero, who should still show there.
  const fader = createOccluderFader(cameras, { subject: hero.object, characters, lensRange: [0.05, 0.3] });
  const input = createCameraInput(cameras, stage.canvas);
  stage.canvas.addEventListener('mousedown', () => (game.mouseFires = input.locked));
  stage.onResize((width, height) => cameras.setViewport(width, height));

  addTouchControls(stage.keys, { left: 'KeyA', right: 'KeyD', up: 'KeyW', down: 'KeyS', beyond: 'ShiftLeft' }, [
    { label: 'Fire', code: 'KeyF' },
    { label: 'Aim', code: 'Mouse2', latches: true },
    { label: 'Lock on', code: 'KeyQ' },
    { label: 'Next', code: 'KeyE' },
    { label: 'Shoulder', code: 'KeyX' },
    { label: 'Skip', code: 'Space' },
    { label: 'Pause', code: 'KeyP', minor: true },
    { label: 'Cut-scene', code: 'KeyC', minor: true },
  ]);

  function pause(paused: boolean): void {
    game.pause(paused);
    stage.timeScale = paused ? 0 : 1;
    input.enabled = !paused;
    if (!playsByTouch()) input.lock();
    show('menu', paused);
  }
  const checked = (event: Event): boolean => (event.target as HTMLInputElement).checked;
  element('invert').addEventListener('change', (event) => input.set({ invertY: checked(event) }));
  (element('shake') as HTMLInputElement).checked = cameras.shakeScale > 0;
  element('shake').addEventListener('change', (event) => cameras.setShakeScale(checked(event) ? 1 : 0));
  element('resume').addEventListener('click', () => pause(false));
  // Escape never reaches a page that has the pointer.
  document.addEventListener('pointerlockchange', () => document.pointerLockElement ?? pause(true));

  let pose = cameras.read();
  stage.run(
    {
      update(dt, realDt) {
        if (stage.keys.pressed('KeyP')) pause(!game.paused);
        game.update(dt, stage.keys, pose);
        input.turnScale = game.stance === 'aim' ? 0.6 : 1;
        input.update(realDt);
        cameras.submit(dt, realDt);

        level.crystal.rotation.y += dt;
        writeHud(game);
        stage.scene.updateMatrixWorld();
      },
      draw(realDt) {
        pose = cameras.read();
        applyPose(pose, camera);
        fader.update(realDt);
        markEnemy(game, pose);
        stage.render(camera);
      },
    },
    { cameras, camera, input, game },
  );
}

start().catch(showFailure);
