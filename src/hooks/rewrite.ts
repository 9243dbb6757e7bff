// Started by a host's shell with a start record and its dialect. It prints the script with probes and a NUL, or nothing.
import { probeStart } from '../app/guard/shell/probes.ts';
import { writeOutput } from './stdio.ts';

const [record = '', dialect] = process.argv.slice(2);
const script = probeStart(record, dialect === 'zsh' ? 'zsh' : 'bash');
if (script !== undefined) writeOutput(`${script}\0`);
