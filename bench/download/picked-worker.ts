import { boom, follow, lookInput, serveCameras } from 'dollygrip/worker';

serveCameras({ nodes: { follow, lookInput, boom } });
