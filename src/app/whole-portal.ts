export { routes } from './routes.tsx';
export { system } from './theme.ts';
