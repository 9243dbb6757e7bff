// Builds by tsdown.config.js. tsdown's own command tells every user of Node 20 to upgrade, which saydid does not need.
import { build } from 'tsdown';

await build({ logLevel: 'warn' });
