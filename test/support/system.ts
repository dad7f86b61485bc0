import { onTestFinished } from 'vitest';
import type { Caller } from './caller.ts';
import { startSmtpListener } from './doubles/smtp-listener.ts';
import { application } from './personas.ts';
import { startPostgres } from './programs/postgres-cluster.ts';
import { type RunOptions, type ServerProcess, startServer } from './programs/server-process.ts';
import { importFile } from './scenes/transfer.ts';

/** The built server, until the test ends. Its challenges are real, but small. */
export async function serverForTest(options: RunOptions = {}) {
  const server = await startServer({
    ...options,
    settings: { BOT_CHALLENGE_WORK: '2', ...options.settings },
  });
  onTestFinished(async () => {
    await server.kill();
  });
  return server;
}

export async function smtpForTest() {
  const smtp = await startSmtpListener();
  onTestFinished(smtp.stop);
  return smtp;
}

export async function postgresForTest() {
  const postgres = await startPostgres();
  onTestFinished(postgres.remove);
  return postgres;
}

export const CREATE_ADA =
  'admin create --username ada --email ada@example.org --first-name Ada --last-name Admin'.split(' ');

/** Makes a site admin from the command line, and signs them in. */
export async function adminOf(server: ServerProcess) {
  const token = (await server.run([...CREATE_ADA, '--print-token'])).stdout.trim();
  const admin = server.visitor();
  const { status, text } = await admin.signIn('ada', token);
  if (status !== 200) throw new Error(`The admin could not sign in: ${text}`);
  return Object.assign(admin, { token });
}

/** Throws at a line that is not JSON. */
export function logOf(server: ServerProcess) {
  return server
    .stderr()
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));
}

/** Rows that refer to one another: ada's group `radar`, and Zoë's pending request. */
export async function addGroupAndRequest(admin: Caller) {
  await importFile(admin, 'groups', 'id,name,admins,services\nradar,Radar,ada,jira');
  await importFile(admin, 'memberships', 'group,username,permissions\nradar,ada,radar-jiraAdmin');
  await admin.postSolved('/requests/new', application());
}
