// Starts the racing game, and runs the race or its replay in each frame.
import { applyPose } from 'dollygrip';
import { addDaylight, createStage, playsByTouch, show, showFailure, write } from '../kit/index.js';
import { createCameras } from './cameras.js';
import { type Controls, respawn } from './car.js';
import { Field } from './field.js';
import { LAPS, Race } from './race.js';
import { Replay } from './replay.js';
import { createScenery } from './scenery.js';
import { addSeats, addTouchSeat, KEYS } from './seats.js';
import { SplitScreen } from './split-screen.js';
import { LAP } from './track.js';

const PLACES = ['1st', '2nd', '3rd', '4th'];

async function start(): Promise<void> {
  const stage = createStage();
  const { scene, keys } = stage;
  const daylight = addDaylight(scene, { fog: [140, 750], shadowRange: 70 });
  const scenery = createScenery();
  const cameras = await createCameras(scenery);
  const race = new Race();
  const field = new Field(cameras);
  const replay = new Replay(cameras, race);
  const screen = new SplitScreen(cameras, field);
  const { players } = screen;
  scene.add(scenery, field, replay.field);
  addSeats();
  addTouchSeat(keys);
  screen.joinOrLeave(0);
  stage.onResize((width, height) => {
    cameras.setViewport(width, height);
    screen.layOut();
  });

  function play(dt: number): void {
    if (keys.pressed('Backspace')) race.restart();
    const controls: Controls[] = [];
    for (const player of players) {
      const { index } = player;
      const [throttle, left, brake, right, camera, rescue] = KEYS[index];
      controls[index] = { throttle: keys.axis(brake, throttle), steer: keys.axis(right, left) };
      if (keys.pressed(camera)) screen.switchCamera(player);
      if (keys.pressed(rescue)) respawn(race.cars[index], index);
    }
    race.update(controls, dt);
    field.show(race.cars);
  }

  function report(): void {
    for (const { index } of players) {
      const car = race.cars[index];
      const lap = race.finishers.includes(car) ? 'Finished' : `Lap ${Math.max(Math.ceil(car.along / LAP), 1)}/${LAPS}`;
      write(`place-${index}`, PLACES[race.placeOf(car) - 1]);
      write(`status-${index}`, `${lap} · ${Math.round(3.6 * Math.abs(car.speed))} km/h`);
    }
    const over = players.every(({ index }) => race.finishers.includes(race.cars[index]));
    const finished = playsByTouch() ? 'Finished! Watch the replay.' : 'Finished! Enter plays the replay.';
    write('notice', over ? finished : 'The race starts when you do.');
    show('notice', !replay.playing && (over || race.time === 0));
    document.body.classList.toggle('cutscene', replay.playing);
  }

  function update(_: number, realDt: number): void {
    if (keys.pressed('Enter')) {
      if (replay.playing) replay.stop();
      else replay.film(players[0].index);
    }
    KEYS.forEach((_keys, index) => {
      if (!keys.pressed(`Digit${index + 1}`)) return;
      if (replay.playing) replay.film(index);
      else screen.joinOrLeave(index);
    });
    if (replay.playing) replay.update(realDt);
    // The race stands still under the replay, whose context runs on real time.
    const dt = replay.playing ? 0 : realDt;
    if (!replay.playing) play(dt);
    cameras.submit(dt, realDt);

    replay.field.visible = replay.playing;
    field.visible = !replay.playing;
    report();
    scene.updateMatrixWorld();
  }

  function draw(): void {
    if (replay.playing) {
      applyPose(cameras.read(), replay.camera);
      write('on-air', `Replay of car ${replay.star + 1} · camera ${replay.post + 1}`);
      daylight.follow(replay.field.models[replay.star].position);
      return stage.render(replay.camera);
    }
    for (const { view, camera, region, index } of players) {
      applyPose(view.read(), camera);
      daylight.follow(field.models[index].position);
      stage.render(camera, region);
    }
  }

  stage.run({ update, draw }, { cameras, race, field, players, replay });
}

start().catch(showFailure);
