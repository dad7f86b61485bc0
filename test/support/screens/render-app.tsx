import { cleanup, render, screen, waitFor, within } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { BrowserRouter } from 'react-router';
import { expect } from 'vitest';
import { App } from '#app/app.tsx';
import { loadSite } from '#app/load-site.ts';
import { portalFor } from '#app/portal.tsx';
import { createStore } from '#app/store.ts';
import type { Caller } from '#test/support/caller.ts';
import { forwardTo } from './network.ts';

const user = userEvent.setup({ delay: null, pointerEventsCheck: 0 });

/** Opens the real app at `path`, in a browser that has this caller's cookie. */
export async function renderApp(browser: Caller, path?: string) {
  const calls = forwardTo(browser);
  if (path) window.history.replaceState(null, '', path);
  const store = createStore();
  const site = await loadSite(store);
  const portal = await portalFor(window.location.pathname);
  const { unmount } = render(
    <BrowserRouter>
      <App store={store} site={site} portal={portal} />
    </BrowserRouter>,
  );
  return { store, calls, unmount };
}

/** Starts the app again in the same history entry. */
export async function reloadApp(browser: Caller) {
  cleanup();
  return renderApp(browser);
}

/** Whether the browser would ask before it reloads or closes the page. */
export function asksBeforeLeaving() {
  return !window.dispatchEvent(new Event('beforeunload', { cancelable: true }));
}

export function field(label: string) {
  return screen.findByLabelText(label, { selector: 'input, textarea, select' });
}

export async function fillIn(fields: Record<string, string>) {
  for (const [label, value] of Object.entries(fields)) {
    await user.clear(await field(label));
    if (value) await user.paste(value);
  }
}

export async function select(label: string, option: string) {
  await user.selectOptions(await field(label), option);
}

/** Ticks or unticks a checkbox, or picks a radio button. */
export async function tick(label: string) {
  await user.click(await field(label));
}

export async function press(name: string | RegExp, inside?: HTMLElement) {
  await user.click(await (inside ? within(inside) : screen).findByRole('button', { name }));
}

export async function pressInDialog(name: string) {
  await press(name, await screen.findByRole('alertdialog'));
}

export async function follow(name: string | RegExp, inside?: HTMLElement) {
  await user.click(await (inside ? within(inside) : screen).findByRole('link', { name }));
}

export async function openTab(name: string) {
  await user.click(await screen.findByRole('tab', { name }));
}

export async function signInOnScreen(id: string, token: string) {
  await openTab('Returning Users');
  await fillIn({ 'Username or Email': id, 'Authentication Token': token });
  await press('Sign In');
}

export function expectText(text: string) {
  return waitFor(() => expect(document.body).toHaveTextContent(text));
}

export function expectAddress(path: string) {
  return waitFor(() => expect(window.location.pathname + window.location.search).toBe(path));
}

export async function expectFieldError(label: string, message: string) {
  const input = await field(label);
  await waitFor(() => expect(input).toHaveAccessibleDescription(expect.stringContaining(message)));
  expect(input).toBeInvalid();
}

export async function expectLink(name: string, href: string, inside?: HTMLElement) {
  expect(await (inside ? within(inside) : screen).findByRole('link', { name })).toHaveAttribute('href', href);
}
