// Starts the strategy game, and turns clicks, keys and buttons into orders.
import { applyPose, screenToRay } from 'dollygrip';
import { PerspectiveCamera, Raycaster, Vector3 } from 'three';
import { addDaylight, createStage, element, followDevice, listenForTaps, showFailure, write } from '../kit/index.js';
import { Army, CAMP } from './army.js';
import { createCameras } from './cameras.js';
import { Follower } from './follower.js';
import { createGround, createScenery, heightAt, SITES } from './island.js';
import { createMinimap } from './minimap.js';
import { Tower } from './towers.js';

async function start(): Promise<void> {
  const stage = createStage();
  const { canvas, keys, scene } = stage;
  const ground = createGround();
  const army = new Army();
  const towers = SITES.map(([x, z]) => new Tower(x, z));
  addDaylight(scene, { horizon: '#cfe6f5', fog: [160, 600], shadowRange: 100 });
  scene.add(ground, createScenery([CAMP, ...SITES]), army, ...towers);

  const camera = new PerspectiveCamera();
  const map = await createCameras(canvas, ground, new Vector3(5, 0, 35));
  const { cameras, input } = map;
  const follower = new Follower(map, army.scouts);
  stage.onResize((width, height) => cameras.setViewport(width, height));

  const raycaster = new Raycaster();
  function tap(x: number, y: number, shift: boolean): void {
    screenToRay(cameras.read(), x, y, raycaster.ray);
    const hit = raycaster.intersectObjects([ground, ...towers]).at(0);
    const scout = army.pick(raycaster.ray, hit?.distance ?? Infinity);
    if (scout) army.select(shift ? [...army.selection, scout] : [scout]);
    else if (hit) army.send(hit.point.setY(Math.max(heightAt(hit.point.x, hit.point.z), 0)));
  }
  listenForTaps(canvas, { tap, drag: () => follower.follow(undefined) });

  const minimap = createMinimap(element('minimap') as HTMLCanvasElement, (point, dragged) => {
    follower.follow(undefined);
    map.jumpTo(point, dragged ? 0 : 0.4);
  });

  /** Each has a button with this id, and a key. */
  const commands: [id: string, key: string, run: () => void][] = [
    ['left', 'KeyQ', () => map.turn(1)],
    ['right', 'KeyE', () => map.turn(-1)],
    ['all', 'Space', () => army.select(army.scouts)],
    ['follow', 'KeyF', () => follower.follow(follower.scout ? undefined : (army.selection.at(0) ?? army.scouts[0]))],
  ];
  for (const [id, , run] of commands) {
    element(id).addEventListener('click', run);
    // With the focus, a button would take the space bar too.
    element(id).addEventListener('mousedown', (event) => event.preventDefault());
  }

  followDevice();

  let seconds = 0;
  stage.run(
    {
      update(dt, realDt) {
        for (const [, key, run] of commands) if (keys.pressed(key)) run();
        follower.update();
        army.update(dt);
        input.update(realDt);
        cameras.submit(dt, realDt);

        for (const tower of towers) tower.update(army.scouts);
        const taken = towers.filter((tower) => tower.taken).length;
        const won = taken === towers.length;
        if (!won) seconds += dt;
        element('follow').ariaPressed = String(follower.scout !== undefined);
        write('towers', `${taken} of ${towers.length}`);
        write('time', `${Math.floor(seconds)} s`);
        const next = army.selection.length > 0 ? 'Send scouts to the red towers.' : 'Select a scout.';
        write('hint', won ? 'The island is yours!' : next);
        scene.updateMatrixWorld();
      },
      draw() {
        const pose = cameras.read();
        applyPose(pose, camera);
        stage.render(camera);
        minimap.draw(pose, map.pivot.value?.y ?? 0, army, towers);
      },
    },
    { cameras, camera, ground, army, towers, heightAt },
  );
}

start().catch(showFailure);
