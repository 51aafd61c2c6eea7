// Like a script on a slow network, this starts to serve long after the worker was made.
import { builtInNodes, builtInTransitions, serveCameras } from 'dollygrip/worker';

setTimeout(() => serveCameras({ nodes: builtInNodes, transitions: builtInTransitions }), 1500);
