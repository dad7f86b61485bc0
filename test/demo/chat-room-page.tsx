/** @jsxRuntime automatic */

import type { Receiver } from '#test/support/doubles/webhook-receiver.ts';
import { html } from './panel-page.tsx';
import { CHAT_PATH } from './webhooks.ts';

const REFRESH_SECONDS = 3;

export function chatRoomPage({ received, url }: Receiver) {
  const messages = received
    .filter(({ path }) => path === CHAT_PATH)
    .map(({ body }, index) => {
      const { text = body } = JSON.parse(body);
      const [sentence, link] = text.split('\n');
      return (
        <p key={index}>
          {sentence}{' '}
          <a href={link} target="portal">
            Open
          </a>
        </p>
      );
    });
  return html(
    'Help desk room',
    <main>
      <h1>Help desk room</h1>
      <p>
        A stand-in for a chat room. Its address is <code>{url + CHAT_PATH}</code>.
      </p>
      <h2>Newest first</h2>
      {messages.toReversed()}
    </main>,
    REFRESH_SECONDS,
  );
}
