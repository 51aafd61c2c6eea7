import { boom, follow, lookInput, serveLeanCameras } from 'dollygrip/worker';

serveLeanCameras({ nodes: { follow, lookInput, boom } });
