import { Provider } from 'oidc-provider';

/**
 * Within one request to the provider, asking for the last key again gives the same answer, whatever the source.
 * Nothing outlasts the request, and outside one nothing is kept.
 */
export function oncePerRequest<Source, Key, Answer>(
  read: (source: Source, key: Key) => Answer,
): (source: Source, key: Key) => Answer {
  const lastReads = new WeakMap<object, { key: Key; answer: Answer }>();
  return (source, key) => {
    const request = Provider.ctx ?? {};
    const last = lastReads.get(request);
    if (last?.key === key) return last.answer;
    const answer = read(source, key);
    lastReads.set(request, { key, answer });
    return answer;
  };
}
