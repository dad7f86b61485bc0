import { startDemo } from './start-demo.ts';

const demo = await startDemo(Number(process.argv[2] ?? 8090));
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void demo.close());
console.log(`The demo is ready. Open its panel: ${demo.url}/demo`);
