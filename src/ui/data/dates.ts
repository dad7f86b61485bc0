import { format } from 'date-fns';

export function formatDateTime(time: string, exact = false): string {
  return format(time, exact ? 'EE MMM d yyyy h:mm:ss a O' : 'EE MMM d yyyy h:mm a');
}
