import type { Config } from '../config/types.ts';

export function powersOf(config: Config): string[] {
  return config.done.map((check) => `check ${JSON.stringify(check)}`);
}
