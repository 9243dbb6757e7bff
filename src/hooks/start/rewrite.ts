import { launch } from './launch.ts';

launch('rewriter.cjs');
