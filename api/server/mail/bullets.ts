export function bulleted(lines: string[]): string {
  return lines.map((line) => `- ${line}`).join('\n');
}

export function bulletedNames(things: { name: string }[]): string {
  return bulleted(things.map(({ name }) => `"${name}"`));
}
