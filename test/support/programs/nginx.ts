import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startProgram } from './programs.ts';

export function startNginx(folder: string, servers: string) {
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (name) => `${name}_temp_path ${folder}/${name};`,
  );
  const file = join(folder, 'nginx.conf');
  writeFileSync(
    file,
    `daemon off; pid ${folder}/nginx.pid; error_log stderr notice; events {}\nhttp { access_log off; ${temporary.join(' ')}\n${servers}}`,
  );
  return startProgram('nginx', ['-p', folder, '-c', file, '-e', 'stderr'], 'start worker process');
}
