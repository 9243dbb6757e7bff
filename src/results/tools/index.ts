import type { Reader } from '../reader.ts';
import { astro } from './astro.ts';
import { biome } from './biome.ts';
import { bun } from './bun.ts';
import { cargoBuild } from './cargo-build.ts';
import { cargoTest } from './cargo-test.ts';
import { ctest } from './ctest.ts';
import { deno } from './deno.ts';
import { dotnetBuild, dotnetTest } from './dotnet.ts';
import { esbuild } from './esbuild.ts';
import { eslint } from './eslint.ts';
import { exunit } from './exunit.ts';
import { generic } from './generic.ts';
import { goBuild } from './go-build.ts';
import { goTest } from './go-test.ts';
import { goVet } from './go-vet.ts';
import { golangciLint } from './golangci-lint.ts';
import { gotestsum } from './gotestsum.ts';
import { gradleBuild, gradleTests, gradleWithoutTests } from './gradle.ts';
import { jest } from './jest.ts';
import { mavenBuild, mavenTests } from './maven.ts';
import { minitest } from './minitest.ts';
import { mocha } from './mocha.ts';
import { mypy } from './mypy.ts';
import { next } from './next.ts';
import { nextest } from './nextest.ts';
import { nodeTest } from './node-test.ts';
import { oxlint } from './oxlint.ts';
import { phpunit } from './phpunit.ts';
import { playwright } from './playwright.ts';
import { prettier } from './prettier.ts';
import { pyright } from './pyright.ts';
import { pytest } from './pytest.ts';
import { rspec } from './rspec.ts';
import { ruff } from './ruff.ts';
import { swiftTest } from './swift.ts';
import { tsc } from './tsc.ts';
import { tsup } from './tsup.ts';
import { unittest } from './unittest.ts';
import { vite } from './vite.ts';
import { vitest } from './vitest.ts';
import { webpack } from './webpack.ts';

/** Where two readers match a line, the earlier one takes it. */
export const READERS: Reader[] = [
  jest,
  vitest,
  mocha,
  nodeTest,
  bun,
  playwright,
  deno,
  pytest,
  unittest,
  goTest,
  gotestsum,
  golangciLint,
  goVet,
  goBuild,
  cargoTest,
  nextest,
  cargoBuild,
  mavenTests,
  mavenBuild,
  gradleTests,
  gradleWithoutTests,
  gradleBuild,
  dotnetTest,
  dotnetBuild,
  rspec,
  minitest,
  phpunit,
  exunit,
  ctest,
  swiftTest,
  tsc,
  eslint,
  oxlint,
  biome,
  prettier,
  ruff,
  mypy,
  pyright,
  vite,
  next,
  astro,
  webpack,
  esbuild,
  tsup,
  generic,
];
