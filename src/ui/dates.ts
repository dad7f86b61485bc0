import { format } from 'date-fns';

export function formatDateTime(time: string): string {
  return format(time, 'EE MMM d yyyy h:mm a');
}
