import {
  Ban,
  Check,
  CircleHelp,
  Hourglass,
  type LucideIcon,
  MailCheck,
  MessageSquare,
  Reply,
  Send,
  TriangleAlert,
  X,
} from 'lucide-react';
import type { ReactElement } from 'react';
import { type HistoryEvent, type RequestUpdate, WARNING_MARK } from '#model/requests/requests.ts';
import { History } from '#ui/data/history.tsx';
import { Panel } from '#ui/panel.tsx';

const WARNING = { icon: TriangleAlert, tone: 'orange', says: () => 'Automatic check' };
const LAPSE = { icon: Hourglass, tone: 'gray', says: () => 'The request lapsed' };

const EVENTS: Record<HistoryEvent, { icon: LucideIcon; tone: string; says: (who: string) => string }> = {
  file: { icon: Send, tone: 'gray', says: (who) => `${who} submitted the request` },
  confirm: { icon: MailCheck, tone: 'green', says: (who) => `${who} confirmed the address` },
  ask: { icon: CircleHelp, tone: 'blue', says: (who) => `${who} asked for more information` },
  answer: { icon: Reply, tone: 'blue', says: (who) => `${who} answered` },
  comment: { icon: MessageSquare, tone: 'gray', says: (who) => `${who} commented` },
  approve: { icon: Check, tone: 'green', says: (who) => `${who} approved the request` },
  deny: { icon: X, tone: 'red', says: (who) => `${who} denied the request` },
  cancel: { icon: Ban, tone: 'gray', says: (who) => `${who} cancelled the request` },
  warning: WARNING,
  unconfirmed: WARNING,
};

export function RequestHistory({ updates }: { updates: RequestUpdate[] }): ReactElement {
  const entries = updates.map(({ id, event, username, stood_in_for, lapsed, created, comment }) => {
    const { icon, tone, says } = lapsed ? LAPSE : EVENTS[event];
    return {
      id,
      icon,
      tone,
      title: says(stood_in_for ? `${username}, standing in for ${stood_in_for},` : username),
      time: created,
      comment,
      highlighted: comment.includes(WARNING_MARK),
    };
  });
  return (
    <Panel title="History">
      <History entries={entries} />
    </Panel>
  );
}
