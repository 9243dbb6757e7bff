import { type AST, getStaticTOMLValue, ParseError, parseTOML } from 'toml-eslint-parser';
import { type Path, Unparsable } from './format.ts';

/** A key and its value, under the whole path, however the file spells it. */
export interface Pair {
  path: Path;
  node: AST.TOMLKeyValue;
  /** The path of the table in which it is written. */
  base: Path;
}

export interface TomlTree {
  program: AST.TOMLProgram;
  /** Those with a header. */
  tables: AST.TOMLTable[];
  /** In the file's order. */
  pairs: Pair[];
}

export function readToml(text: string): TomlTree {
  try {
    const program = parseTOML(text, { tomlVersion: '1.1' });
    const { body } = program.body[0];
    return { program, tables: body.filter((node) => node.type === 'TOMLTable'), pairs: pairsIn(body, []) };
  } catch (error) {
    throw error instanceof ParseError ? new Unparsable(error.message, error.index) : error;
  }
}

function pairsIn(nodes: readonly (AST.TOMLKeyValue | AST.TOMLTable)[], base: Path): Pair[] {
  return nodes.flatMap((node) => {
    if (node.type === 'TOMLTable') return pairsIn(node.body, node.resolvedKey);
    const path = [...base, ...getStaticTOMLValue(node.key)];
    return [{ path, node, base }, ...(node.value.type === 'TOMLInlineTable' ? pairsIn(node.value.body, path) : [])];
  });
}
