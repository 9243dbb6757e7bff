import { readFileSync } from 'node:fs';
import { attempt } from '../../model/attempt.ts';
import { CodeCache } from './code-cache.ts';

interface Chunk {
  exports: unknown;
}

/** Runs one of the CommonJS programs beside this file, and loads its chunks through the code cache. */
export function launch(program: string): void {
  const cache = new CodeCache();
  const chunks = new Map<string, Chunk>();
  process.on('exit', () => attempt(() => cache.save()));

  function load(id: string): unknown {
    if (!id.startsWith('./')) return require(id);
    const name = id.slice(2);
    return (chunks.get(name) ?? evaluate(name)).exports;
  }

  function evaluate(name: string): Chunk {
    const chunk: Chunk = { exports: {} };
    const file = `${__dirname}/${name}`;
    const source = `(function (exports, require, module, __filename, __dirname) {${readFileSync(file, 'utf8')}\n})`;
    chunks.set(name, chunk);
    cache.compile(name, source, file).runInThisContext()(chunk.exports, load, chunk, file, __dirname);
    return chunk;
  }

  evaluate(program);
}
