import { checksOf } from './checks.ts';

const SERVING_WORD = /^(?:dev|start|serve|server|runserver|watch|preview|storybook)(?:[:-][\w:-]+)?$/;
const WATCHING_WORD = /^--watch(?!\w*=false)|^(?:[\w-]+:)?watch(?::|$)/;
const SERVING_PROGRAM = /^(?:nodemon|uvicorn|gunicorn|http\.server|ngrok|port-forward|[\w-]+-server)$/;
const SERVING_SCRIPT = /(?:^|\/)(?:dev|serve|server|watch)\.\w+$|^[\w-]+:(?:dev|serve|start)$/;
const SERVING_COMMAND =
  /^(?:vite(?: -|$)|(?:flask|streamlit) run|rails s\b|php -S|jupyter (?:lab|notebook))|\bcompose up\b/;
const TASK_RUNNER = /^(?:npm|pnpm|yarn|bun|turbo|nx)$/;
/** "Running on 4 GPUs" is no server, so it takes an address. */
const LISTENING =
  /\b(?:listening|serving|running|ready|started|local)\b.{0,40}(?:https?:\/\/|\bport \d|[\w\]]:\d{4,5}\b)|\blistening (?:on|at)\b/i;
const WATCHING = /\b(?:watching|waiting) for (?:file )?changes\b/i;

/** Whether a command is a server or a watcher, which is not meant to finish. Tests may start a server, and still are. */
export function isService(argv: string[], output: string): boolean {
  if (WATCHING.test(output) || argv.some((word) => WATCHING_WORD.test(word))) return true;
  if (checksOf(argv) !== undefined) return false;
  if (LISTENING.test(output) || SERVING_COMMAND.test(argv.join(' '))) return true;
  if (argv.slice(0, 4).some((word) => SERVING_PROGRAM.test(word))) return true;
  const words = TASK_RUNNER.test(argv[0] ?? '') ? argv : argv.slice(0, 3);
  return words.some((word) => SERVING_WORD.test(word) || SERVING_SCRIPT.test(word));
}
