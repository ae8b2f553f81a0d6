// The page's copy of ../messages.py, for the type checker. A test keeps the two alike.

interface SentLine {
  number: number;
  text: string;
}
interface TakeSeat {
  type: "take_seat";
  token: string;
  run: string;
  site: string;
  name: string;
  code: string | null;
  paced: boolean;
  place: string;
  settings: string;
  unanswered: SentLine[];
}
interface Spell {
  type: "spell";
  words: string;
}
interface Browse {
  type: "browse";
}
interface Deposit {
  type: "deposit";
  room_id: string;
  ticket: string;
  parcel: string;
}
interface Collect {
  type: "collect";
  ticket: string;
}
type Opening = TakeSeat | Spell | Browse | Deposit | Collect;

interface Command {
  type: "command";
  text: string;
  moment: number;
  number?: number;
}
interface Chat {
  type: "chat";
  text: string;
  number?: number;
}
interface Pace {
  type: "pace";
  paced: boolean;
}
interface Spoken {
  type: "spoken";
  utterance: number;
}
interface Copied {
  type: "copied";
  worked: boolean;
}
interface Ping {
  type: "ping";
}
type Input = Command | Chat | Pace | Spoken | Copied | Ping;

interface Choice {
  label: string;
  result: string;
  spoken: string;
  command: string;
  costly: boolean;
  less: string;
  more: string;
  card: string;
  face: [string, string];
  sum: string;
  costs: string[];
}
interface PlayerRow {
  name: string;
  tokens: string;
  note: string;
  on_turn: boolean;
  token_count: number;
}
interface Board {
  title: string;
  total: number | null;
  facts: [string, string][];
  players: PlayerRow[];
  choices: Choice[];
  options: Choice[];
  limit: number;
  milestones: number[];
  draw_pile: number;
  link: string;
  wants_number: boolean;
  equation: string;
  plays: string[];
  prompt: string;
  microphone: string;
}
interface Table {
  moment: number;
  board: Board;
  code: string;
  last_card: [string, string];
  winner: string;
  my_turn: boolean;
  asking: boolean;
  actions: Choice[];
}
interface SpokenLine {
  utterance: number;
  text: string;
  sound: string | null;
  pan: number;
  urgent: boolean;
}
interface Whereabouts {
  place: string;
  room_id: string;
  heirs: string[] | null;
  seated: boolean;
}
interface Receipt {
  number: number;
  taken: boolean;
}
interface Preferences {
  settings: string;
  name: string;
  rate: number;
  speech_volume: number;
  sound_volume: number;
}
interface News {
  type: "news";
  table: Table | null;
  seconds_left: number | null;
  lines: string[];
  answers: boolean;
  hush: boolean;
  speech: SpokenLine[];
  whereabouts: Whereabouts | null;
  preferences: Preferences | null;
  receipts: Receipt[];
  copy: string | null;
}
interface Spelling {
  type: "spelling";
  code: string;
}
interface OpenTables {
  type: "open_tables";
  tables: Record<string, string>;
}
interface Parcel {
  type: "parcel";
  parcel: string;
}
interface Ended {
  type: "ended";
  sentence: string;
  then: "retry" | "search" | "stop" | "forget";
}
interface Pong {
  type: "pong";
}
type Output = News | Spelling | OpenTables | Parcel | Ended | Pong;
