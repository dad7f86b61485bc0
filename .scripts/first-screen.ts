// Draws the sign-in page's first screen from the real components, so that the server need not load React.
import { copyFile, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { build, type Plugin, runnerImport } from 'vite';
import {
  CARRIED_FONT_PATH,
  type FirstScreenShape,
  firstScreenFile,
  PAGE_IDS,
  SLOTS,
} from '../api/model/first-screen.ts';
import type { drawFirstScreen } from '../src/app/first-screen/draw.tsx';

const SOURCES = './src/app/first-screen';
const FONT = `${SOURCES}/inter-subset.woff2`;
const NONCE = `nonce="${SLOTS.nonce}"`;
const STYLE = /<style[^>]*>(.*?)<\/style>/gs;

const BOTH = [false, true];
const SHAPES: FirstScreenShape[] = BOTH.flatMap((hasAgreement) =>
  BOTH.flatMap((hasLogo) => BOTH.map((hasWiki) => ({ hasAgreement, hasLogo, hasWiki }))),
);

async function inlineScript(file: string): Promise<string> {
  const lib = { entry: `${SOURCES}/${file}`, formats: ['iife' as const], name: 'unused' };
  const [result] = [
    await build({ configFile: false, logLevel: 'warn', build: { write: false, lib } }),
  ].flat();
  if (!result || !('output' in result)) throw new Error(`${file} gave no script`);
  return `<script ${NONCE}>${result.output[0].code.trim()}</script>`;
}

const CONTROL_ATTRIBUTES = / (type|id|role|tabindex|aria-(?!hidden|selected)\w+)="[^"]*"/g;

/**
 * Links to other pages work with no script, and stay as they are. Other controls keep their look, but are neither
 * announced as controls nor reached by the keyboard.
 */
function withOnlyLinks(markup: string): string {
  return markup
    .replaceAll(STYLE, '')
    .replaceAll(/<link [^>]*>/g, '')
    .replaceAll(/<a [^>]*href="#.*?<\/a>/g, '')
    .replaceAll('<button', '<span data-button')
    .replaceAll('</button', '</span')
    .replaceAll(/<(?!a )[^>]*>/g, (tag) => tag.replaceAll(CONTROL_ATTRIBUTES, ''));
}

/** Most of the theme's variables are for other screens. Plain colours stay, as a site's stylesheet may use any. */
function withoutUnusedVariables(css: string): string {
  const used = new Set([...css.matchAll(/var\((--[^,)]+)/g)].map(([, name]) => name));
  const pruned = css.replaceAll(
    /(?<=[{;])(--gatehouse-[^:]+):([^;]*);/g,
    (all, name: string, value: string) => (used.has(name) || value.startsWith('#') ? all : ''),
  );
  return pruned === css ? css : withoutUnusedVariables(pruned);
}

function stylesOf(markup: string): string {
  const rules = new Set([...markup.matchAll(STYLE)].map(([, css]) => css));
  const screen = `#${PAGE_IDS.firstScreen}`;
  // A script follows it. Until that is parsed, a paint could show a part of it, which would then move.
  const own = `${screen}:not(:has(~script)){display:none}`;
  return withoutUnusedVariables([...rules, own].join(''));
}

/** Fails the build if index.html has changed under it. */
function replaceOnce(page: string, part: string, replacement: string): string {
  if (!page.includes(part)) throw new Error(`index.html has no ${part}`);
  return page.replace(part, () => replacement);
}

export function firstScreen(): Plugin {
  let headStartChunk = '';
  return {
    name: 'first-screen',
    apply: 'build',
    buildStart() {
      headStartChunk = this.emitFile({ type: 'chunk', id: `${SOURCES}/head-start.ts` });
    },
    async writeBundle({ dir = '' }) {
      const [builtIndex, font, beforeBody, afterBody, scriptFailure, { module }] = await Promise.all([
        readFile(join(dir, 'index.html'), 'utf8'),
        readFile(FONT, 'base64'),
        inlineScript('before-body.ts'),
        inlineScript('after-body.ts'),
        inlineScript('script-failure.ts'),
        runnerImport<{ drawFirstScreen: typeof drawFirstScreen }>(`${SOURCES}/draw.tsx`),
      ]);
      const index = replaceOnce(builtIndex, '</head>', `${scriptFailure}</head>`);
      await writeFile(join(dir, 'index.html'), index);
      const headStart = `<script type="module" async crossorigin src="/${this.getFileName(headStartChunk)}" ${NONCE}></script>`;
      const carriedFont = `<meta name="font" content="${font}">`;
      await copyFile(FONT, join(dir, CARRIED_FONT_PATH));

      // Emotion gives each rule only with its first use, so the pages share one stylesheet.
      const screens = SHAPES.map((shape) => ({ shape, ...module.drawFirstScreen(shape) }));
      const css = stylesOf(screens.flatMap(({ usual, returning }) => [usual, returning]).join(''));
      const styles = `<style id="${PAGE_IDS.firstScreenStyles}" ${NONCE}>${css}</style>`;

      for (const { shape, usual, returning } of screens) {
        const body = [
          `<div id="${PAGE_IDS.firstScreen}">${withOnlyLinks(usual)}</div>`,
          returning && `<template id="${PAGE_IDS.returningUser}">${withOnlyLinks(returning)}</template>`,
          afterBody,
        ].join('');
        // The only stylesheet declares the whole font. Switched off, it holds up no paint.
        let page = replaceOnce(
          index,
          'rel="stylesheet"',
          `id="${PAGE_IDS.fonts}" media="not all" rel="stylesheet"`,
        );
        // After the client's script, so that the browser asks for that first.
        page = replaceOnce(page, '</head>', `${headStart}${carriedFont}${beforeBody}${styles}</head>`);
        page = replaceOnce(page, '<title>Gatehouse', `<title>${SLOTS.brand} Website`);
        page = replaceOnce(page, '</body>', `${body}</body>`);
        await writeFile(join(dir, firstScreenFile(shape)), page);
      }
    },
  };
}
