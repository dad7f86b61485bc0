import {
  AtSign,
  FolderPlus,
  UserCheck,
  LockOpen,
  type LucideIcon,
  UserPlus,
  UserRound,
  Users,
  UserX,
} from 'lucide-react';
import type { Permission } from '#model/permissions.ts';
import { REQUEST_KINDS, type RequestKind } from '#model/request-kinds.ts';

export interface SideBarEntry {
  label: string;
  icon: LucideIcon;
  path: string;
  /** Other paths on which, and beneath which, the entry is shown as the current one. */
  alsoAt?: string[];
  permission?: Permission;
  /** The queue that it opens, whose waiting requests are counted beside it. */
  queue?: RequestKind;
}

function queueEntry(kind: RequestKind, label: string, icon: LucideIcon): SideBarEntry {
  return { label, icon, path: REQUEST_KINDS[kind].queuePath, queue: kind };
}

export const MEMBER_ENTRIES: SideBarEntry[] = [
  {
    label: 'My Profile',
    icon: UserRound,
    path: '/profile',
    alsoAt: ['/update-profile', '/change-email', '/change-auth-type'],
  },
  {
    label: 'Groups',
    icon: Users,
    path: '/groups',
    alsoAt: [
      '/request-user-group',
      '/edit-usergroup-details',
      '/group-administration',
      '/request-membership',
      '/change-membership',
      '/add-user-to-group',
    ],
  },
];

export const ADMIN_ENTRIES: SideBarEntry[] = [
  queueEntry('profilechange', 'Email Change Requests', AtSign),
  queueEntry('new', 'New Account Requests', UserPlus),
  {
    label: 'Denied Account Requests',
    icon: UserX,
    path: '/list-denied-account-requests',
    alsoAt: ['/manage-accounts/denied'],
    permission: 'LIST_ACCOUNT_REQUESTS',
  },
  queueEntry('usergroup', 'New Group Requests', FolderPlus),
  queueEntry('unlock', 'Unlock Account Requests', LockOpen),
  queueEntry('membership', 'Membership Requests', UserCheck),
];
