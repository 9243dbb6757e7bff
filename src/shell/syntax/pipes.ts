import type { Pipeline } from 'unbash';
import { hasOption, optionValues, readArguments, wordsOf } from '../arguments.ts';
import { type Flow, sequenceOf } from '../flow.ts';
import { isDevice, programName, resolvePath } from '../paths.ts';
import { printedText } from '../printed.ts';
import type { Invocation, OutputRoute } from '../types.ts';
import { type Context, forked, type Streams } from './context.ts';

interface Stage {
  flow: Flow;
  invocations: Invocation[];
  /** Stands for the pipe until the later stages are known. */
  stdout: OutputRoute;
}

export function walkPipeline(node: Pipeline, context: Context): Flow {
  const [only] = node.commands;
  const body = only && node.commands.length === 1 ? context.reading.walk(only, context) : walkStages(node, context);
  const negations = node.prefixes.filter((prefix) => prefix.type === 'Negation').length;
  return negations % 2 === 1 ? { type: 'not', body } : body;
}

function walkStages({ commands, operators }: Pipeline, context: Context): Flow {
  const { invocations, walk } = context.reading;
  const stages: Stage[] = [];
  for (const [index, command] of commands.entries()) {
    const streams: Streams = { ...context.streams };
    if (index < commands.length - 1) Object.assign(streams, { stdout: { to: 'filter' }, redirects: [] });
    if (operators[index] === '|&') streams.stderr = streams.stdout;
    if (index > 0) Object.assign(streams, { isPiped: true, input: literalOutput(stages.at(-1)) });
    const start = invocations.length;
    const body = walk(command, forked(context, streams));
    // As a stage, `eval` obeys `set -e` even inside a condition.
    const flow: Flow = command.type === 'Command' && command.name?.value === 'eval' ? { type: 'opaque', body } : body;
    stages.push({ flow, invocations: invocations.slice(start), stdout: streams.stdout });
  }
  connect(stages);
  const steps = stages.map((stage) => stage.flow);
  return steps.length > 1 ? { type: 'pipeline', steps } : sequenceOf(steps);
}

function literalOutput(stage: Stage | undefined): string | undefined {
  const writer = soleCommand(stage);
  if (!writer) return undefined;
  return writer.argv.length === 1 && writer.argv[0] === 'cat' ? writer.input : printedText(writer.argv);
}

/** Works from the last stage to the first, since each stage's route depends on all that follow it. */
function connect(stages: Stage[]): void {
  let reader: Invocation | undefined;
  for (const stage of stages.toReversed()) {
    const route = reader && routeThrough(reader);
    for (const invocation of stage.invocations) {
      if (route && invocation.output === stage.stdout) invocation.output = route;
    }
    reader = soleCommand(stage);
  }
}

function soleCommand(stage: Stage | undefined): Invocation | undefined {
  return stage?.flow.type === 'command' ? stage.invocations[0] : undefined;
}

function routeThrough({ argv, output, cwd }: Invocation): OutputRoute {
  const name = programName(argv[0]);
  const words = argv.slice(1);
  if (name === 'tee' && output.to !== 'terminal') {
    const file = readArguments(words).operands.find((path) => !isDevice(path));
    if (file !== undefined && output.to === 'nowhere') return { to: 'file', path: resolvePath(file, cwd) };
  }
  if (name === 'tee' || (name === 'cat' && words.length === 0)) return output;
  if (output.to === 'file' || output.to === 'nowhere') return output;
  const own = routeOfFilter(name, words);
  if (output.to === 'terminal') return own;
  // Of two filters in a row, one pattern still says which lines can have survived.
  if (own.to === 'filter' && own.pattern !== undefined) return own;
  // A copy, because `output` may still stand for an enclosing pipe.
  return output.to === 'filter' ? { ...output } : { to: 'filter' };
}

function routeOfFilter(name: string, words: string[]): OutputRoute {
  if (name === 'head' || name === 'tail') return routeOfLimit(name, words);
  if (name === 'grep' || name === 'egrep' || name === 'fgrep' || name === 'rg') return routeOfSearch(words);
  if (name === 'less' || name === 'more') return { to: 'terminal' };
  const firstLines = name === 'sed' ? /^-n 1,(\d+)p$/.exec(words.join(' ')) : undefined;
  return firstLines ? { to: 'head', lines: Number(firstLines[1]) } : { to: 'filter' };
}

const DEFAULT_LINES = '10';

function routeOfLimit(to: 'head' | 'tail', words: string[]): OutputRoute {
  const parsed = readArguments(words, ['-n', '--lines', '-c', '--bytes']);
  if (hasOption(parsed, '-c', '--bytes')) return { to };
  const short = words.find((word) => /^-\d+$/.test(word))?.slice(1);
  const count = optionValues(parsed, '-n', '--lines')[0] ?? short ?? DEFAULT_LINES;
  // `tail -n +5` and `head -n -5` drop lines rather than keep them.
  return /^\d+$/.test(count) ? { to, lines: Number(count) } : { to: 'filter' };
}

const SEARCH_VALUED = wordsOf('-e --regexp -A -B -C -m -f --max-count --context --after-context --before-context');

function routeOfSearch(words: string[]): OutputRoute {
  const parsed = readArguments(words, SEARCH_VALUED);
  if (hasOption(parsed, '-q', '--quiet', '--silent')) return { to: 'nowhere' };
  if (hasOption(parsed, '-v', '--invert-match', '-c', '--count', '-l', '-L', '-f')) return { to: 'filter' };
  const pattern = optionValues(parsed, '-e', '--regexp').join('|') || parsed.operands[0];
  return pattern === undefined ? { to: 'filter' } : { to: 'filter', pattern };
}
