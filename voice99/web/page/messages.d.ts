// The page's copy of ../messages.py, for the type checker. A test keeps the two alike.

interface Sit {
  type: "take_seat";
  token: string;
  run: string;
  site: string;
  name: string;
  code: string | null;
  paced: boolean;
  place: string;
  settings: string;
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
type Opening = Sit | Browse | Deposit | Collect;

interface Command {
  type: "command";
  text: string;
  moment: number;
}
interface Chat {
  type: "chat";
  text: string;
}
interface Pace {
  type: "pace";
  paced: boolean;
}
interface SpeechDone {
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
type Input = Command | Chat | Pace | SpeechDone | Copied | Ping;

interface Button {
  label: string;
  command: string;
  result: string;
  costly: boolean;
}
interface CardResult {
  text: string;
  costly: boolean;
}
interface CardButton {
  card: string;
  spoken: string;
  command: string;
  results: CardResult[];
}
interface PlayerRow {
  name: string;
  tokens: string;
  note: string;
  on_turn: boolean;
  token_count: number;
}
interface Table {
  moment: number;
  code: string;
  total: number | null;
  limit: number;
  milestones: number[];
  last_card: string;
  facts: [string, string][];
  players: PlayerRow[];
  equation: string;
  winner: string;
  prompt: string;
  my_turn: boolean;
  cards: CardButton[];
  asking: boolean;
  wants_number: boolean;
  options: Button[];
  actions: Button[];
  link: string;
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
}
interface Preferences {
  settings: string;
  rate: number;
  speech_volume: number;
  sound_volume: number;
}
interface News {
  type: "news";
  table: Table | null;
  seconds_left: number | null;
  lines: string[];
  hush: boolean;
  speech: SpokenLine[];
  whereabouts: Whereabouts | null;
  preferences: Preferences | null;
  copy: string | null;
}
interface TableOffer {
  code: string;
  about: string;
}
interface OpenTables {
  type: "open_tables";
  tables: TableOffer[];
}
interface Parcel {
  type: "parcel";
  parcel: string;
}
interface Ended {
  type: "ended";
  sentence: string;
  then: "retry" | "stop" | "forget";
}
interface Pong {
  type: "pong";
}
type Output = News | OpenTables | Parcel | Ended | Pong;
