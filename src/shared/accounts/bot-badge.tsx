import { Badge } from '@chakra-ui/react';
import { Bot } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { AccountSummary } from '#model/accounts/account.ts';
import { Address } from '#ui/data/address.tsx';

type Listed = Pick<AccountSummary, 'is_service_account' | 'last_name' | 'email'>;

export function BotBadge(): ReactElement {
  return (
    <Badge colorPalette="purple" size="md" rounded="full">
      <Bot size={14} aria-hidden />
      Bot
    </Badge>
  );
}

// In a table of people, a service account has neither a surname nor an address worth showing.

export function lastNameCell(account: Listed): ReactNode {
  return account.is_service_account ? <BotBadge /> : account.last_name;
}

export function emailCell(account: Listed): ReactNode {
  return account.is_service_account || !account.email ? '–' : <Address>{account.email}</Address>;
}
