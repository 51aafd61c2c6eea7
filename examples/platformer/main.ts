// Starts the side-scroller, and holds its rules and its loop.
import { applyPose, worldToScreen } from 'dollygrip';
import { OrthographicCamera, Vector3 } from 'three';
import { addTouchControls, createStage, type Keys, show, showFailure, write } from '../kit/index.js';
import { createCameras } from './cameras.js';
import { contains, FLAG, ROOMS, START } from './level.js';
import { type Controls, Player } from './player.js';
import { createWorld } from './world.js';

const LETTERS = { left: ['KeyA'], right: ['KeyD'], jump: ['KeyW', 'Space'] };
const ARROWS = { left: ['ArrowLeft'], right: ['ArrowRight'], jump: ['ArrowUp'] };

function readControls(keys: Keys, ...sets: (typeof LETTERS)[]): Controls {
  const [left, right, jump] = (['left', 'right', 'jump'] as const).map((name) => sets.flatMap((set) => set[name]));
  return { run: Math.sign(keys.axis(left, right)), jumpPressed: keys.pressed(...jump), jumpHeld: keys.held(...jump) };
}

async function start(): Promise<void> {
  const stage = createStage({ antialias: false, pixelRatio: 1 });
  const { keys, renderer, scene } = stage;
  const world = createWorld(scene);
  const camera = new OrthographicCamera();
  const [first, second] = [new Player(), new Player()];
  const { cameras, rooms, target, resize, frameBoth, mindDoors } = await createCameras(first, second);
  const point = new Vector3();
  let together = false;
  let won = false;
  let time = 0;
  first.put(START);
  addTouchControls(keys, { left: 'KeyA', right: 'KeyD' }, [
    { label: 'Jump', code: 'Space' },
    { label: 'Restart', code: 'KeyR', minor: true },
  ]);

  stage.onResize((...size) => {
    const [width, height] = size.map((pixels) => Math.max(Math.round(pixels * devicePixelRatio), 1));
    renderer.setSize(width, height, false);
    resize(width, height);
  });

  function hopOutOfFirst(): void {
    second.put([first.position.x, first.position.y]);
    second.velocity.set(-12 * first.facing, 14, 0);
  }

  function joinOrLeave(): void {
    frameBoth((together = !together));
    if (together) hopOutOfFirst();
  }

  function restart(): void {
    won = false;
    for (const coin of world.coins) coin.visible = true;
    if (together) joinOrLeave();
    first.put(START);
    target.warp();
  }

  function collect({ position }: Player): void {
    point.copy(position).y += 0.5;
    for (const coin of world.coins) coin.visible &&= coin.position.distanceTo(point) > 0.7;
    won ||= Math.hypot(position.x - FLAG[0], position.y - FLAG[1]) < 1;
  }

  function update(dt: number): void {
    const room = ROOMS[Math.max(rooms.current, 0)];
    time += dt;
    first.update(dt, together ? readControls(keys, LETTERS) : readControls(keys, LETTERS, ARROWS));
    if (first.position.y < room.view[1] - 1) first.floatsTo = first.safe;
    collect(first);
    if (together) {
      const floated = second.floatsTo !== null;
      second.update(dt, readControls(keys, ARROWS));
      if (floated && !second.floatsTo) hopOutOfFirst();
      const { x, y } = second.position;
      const seen = contains(room.view, x, y) && worldToScreen(cameras.read(), second.position, point);
      if (!seen) second.floatsTo = first.position;
      collect(second);
    }
    if (keys.pressed('Enter')) joinOrLeave();
    if (keys.pressed('KeyR')) restart();
    mindDoors();
    cameras.submit(dt);

    for (const figure of [world.flag, ...world.coins]) figure.show(Math.floor(time * 7) % 4);
    scene.updateMatrixWorld();
    write('coins', `${world.coins.filter((coin) => !coin.visible).length} of ${world.coins.length}`);
    show('won', won);
    show('join', !together);
    show('second', together);
  }

  function draw(): void {
    const pose = cameras.read();
    applyPose(pose, camera);
    world.moveBackdrop(camera.position);
    world.first.follow(first, pose.snapRemainder.x, time);
    world.second.follow(second, pose.snapRemainder.x, time);
    world.second.visible = together;
    write('room', ROOMS[Math.max(rooms.current, 0)].name);
    renderer.render(scene, camera);
  }

  stage.run({ update, draw }, { cameras, camera, rooms, first, second, world });
}

start().catch(showFailure);
