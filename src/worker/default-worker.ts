import { builtIns } from './built-ins.js';
import { serveCameras } from './core/host/serve-cameras.js';

serveCameras(builtIns);
