import { launch } from './launch.ts';

launch('hook.cjs');
