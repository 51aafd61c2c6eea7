import { builtIns } from './built-ins.js';
import { serveCameras } from './host/serve-cameras.js';

serveCameras(builtIns);
