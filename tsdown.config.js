import { defineConfig } from 'tsdown';
import { buildId } from './scripts/build-id.js';
import { licenceNotices } from './scripts/licence-notices.js';

/** What the package exports. The adapters' SDKs are peer dependencies, which keeps them out of the bundle. */
const LIBRARIES = {
  index: 'src/index.ts',
  ai: 'src/sdk/ai/index.ts',
  'openai-agents': 'src/sdk/openai-agents/index.ts',
  langchain: 'src/sdk/langchain/index.ts',
};

export default defineConfig({
  entry: { ...LIBRARIES, cli: 'src/cli/main.ts', worker: 'src/app/worker.ts' },
  target: 'node20.19',
  fixedExtension: false,
  dts: { entry: Object.values(LIBRARIES) },
  // Bundling the libraries is the intent: they are development dependencies, so an install fetches none of them.
  deps: { onlyBundle: false },
  // Its default entry hides its imports from the bundler, and then fails at run time.
  alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
  define: { SAYDID_BUILD_ID: JSON.stringify(buildId()) },
  plugins: [licenceNotices('THIRD-PARTY-NOTICES.txt')],
  checks: { pluginTimings: false },
});
