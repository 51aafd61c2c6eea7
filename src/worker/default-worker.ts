// The worker that runs unless a game passes its own.

import { builtIns } from './built-ins.js';
import { serveLeanCameras } from './core/host/serve-cameras.js';

serveLeanCameras(builtIns);
