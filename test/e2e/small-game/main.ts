import { applyPose, createCameraService } from 'dollygrip';
import { PerspectiveCamera } from 'three';
import { addDaylight, ball, box, createStage, showFailure, write } from '../../../examples/kit/index.js';

async function start() {
  const stage = createStage();
  const daylight = addDaylight(stage.scene);
  const hero = ball(0.5, 0xff0000, [0, 0.5, 0]);
  stage.scene.add(hero, box([200, 1, 200], 0x40a040, [0, -0.5, 0]));

  const camera = new PerspectiveCamera();
  const cameras = await createCameraService({
    cameras: {
      chase: {
        params: { target: { type: 'target', required: true } },
        nodes: [
          { node: 'follow', target: { param: 'target' }, offset: [0, 1, 0], halfLife: 0.1 },
          { node: 'boom', offset: [0, 0, 6] },
        ],
      },
    },
  });
  cameras.activate('chase', { params: { target: cameras.track(hero) } });
  stage.onResize((width, height) => cameras.setViewport(width, height));

  stage.run(
    {
      update(dt, realDt) {
        hero.position.x += 3 * dt * stage.keys.axis('KeyA', 'KeyD');
        cameras.submit(dt, realDt);
        daylight.follow(hero.position);
        write('metres', hero.position.x.toFixed(1));
        stage.scene.updateMatrixWorld();
      },
      draw() {
        applyPose(cameras.read(), camera);
        stage.render(camera);
      },
    },
    { cameras, camera, hero },
  );
}

start().catch(showFailure);
