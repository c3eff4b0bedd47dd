import type { DeliveredSegment } from '../../formats/delivery.js';
import type { Severity } from '../rules/rule.js';

export interface Finding {
  /** The rule, or the kind of consistency finding. */
  kind: string;
  severity: Severity;
  /** The segment's number from 1. A fault of the file itself has that of the next segment. */
  line: number;
  message: string;
  /** Where the translation stands. */
  file: string;
  fileLine: number;
  key?: string;
  /** As delivered. A fault of the file has neither. */
  source?: string;
  target?: string;
  /** The words that the message is about. */
  quoted?: string[];
}

export interface CheckResult {
  /** In the order of the segments. */
  findings: Finding[];
  segments: number;
  errors: number;
  warnings: number;
}

export interface CheckedSegment extends DeliveredSegment {
  /** Consistency is judged within each. */
  document?: string;
}
