// Plays each game on a real worker. It is run on the package and on the source.
import { createCameraService } from 'dollygrip';
import { Object3D } from 'three';

const FRAMES = 8;

function numbersOf({ position, quaternion, fov, orthoHeight }) {
  return [position.x, position.y, position.z, quaternion.x, quaternion.y, quaternion.z, quaternion.w, fov, orthoHeight];
}

window.play = async (games) => {
  const cameras = await createCameraService({ transport: 'message' });
  await cameras.addCollider({ type: 'box', size: [1, 8, 1], position: [1, 3, 2] });
  const params = { hero: { type: 'target' }, foe: { type: 'target' }, group: { type: 'targets' } };
  const [hero, foe] = [new Object3D(), new Object3D()];
  const group = [cameras.track(hero), cameras.track(foe)];
  const poses = {};
  for (const { name, nodes, transition } of games) {
    await cameras.define(name, { params, nodes });
    const blend = JSON.parse(JSON.stringify(transition), (_, value) => (value === 'hero' ? group[0] : value));
    cameras.activate(name, { params: { hero: group[0], foe: group[1], group }, transition: blend });
    poses[name] = [];
    for (let frame = 0; frame < FRAMES; frame++) {
      hero.position.set(Math.sin(frame / 9), 0, frame / 20);
      hero.rotation.y = frame / 30;
      foe.position.set(4 - frame / 10, 1, -9);
      cameras.look(0.7, 0.2);
      cameras.submit(1 / 60);
      await cameras.settled();
      poses[name].push(numbersOf(cameras.read()));
    }
  }
  return poses;
};
window.outcome = {};
