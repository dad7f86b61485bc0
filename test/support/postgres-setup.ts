import type { TestProject } from 'vitest/node';
import { startPostgres } from './programs/postgres-cluster.ts';

declare module 'vitest' {
  interface ProvidedContext {
    postgresUrl?: string;
  }
}

export default async function setUpPostgres(project: TestProject) {
  const cluster = await startPostgres();
  project.provide('postgresUrl', cluster.url);
  return cluster.remove;
}
