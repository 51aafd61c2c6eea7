import { boom, defineNode, follow, pin, serveCameras } from 'dollygrip/worker';

const rise = defineNode({
  inputs: { speed: pin.number(1, 'Metres a second.') },
  state: { time: pin.number() },
  tick({ speed, state }, pose, frame) {
    state.time += frame.dt;
    pose.position.y += speed * state.time;
  },
});

export default serveCameras({ nodes: { boom, follow, rise }, transitions: {} });
