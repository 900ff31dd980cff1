import { deflateRawSync, inflateRawSync } from 'node:zlib';

// A match's setup, summary, tallies and log are small, and much of each is the same in every match. So they are
// deflated against a dictionary of that text. A packed value is either the byte 1 and a raw
// deflate stream, or plain JSON, which is what a migration can write.

const DEFLATED = 1;

const RULES =
  '"rules":{"slapRules":["double","sandwich"],"penaltyCards":1,"timeLimitMs":7200000,"paceMs":600,' +
  '"collectMs":1200,"turnMs":10000,"maxAutoPlays":6,"wrapRuns":false,"decks":1,"lockoutMs":0,"cardLimit":20000,' +
  '"timeBankMs":0,"idleLimitMs":0,"scaledPenalty":false,"reshuffle":false},';
const SEAT =
  '"status":"playing","connected":false,"handicapMs":0,"timeBankMs":null,"forfeitsAt":null,"lockedUntil":null}';

/** Never edit it: stored values refer to its bytes. Text that it lacks only packs worse. A new one needs a new first byte. */
export const DICTIONARY = Buffer.from(
  [
    '{"order":[0,0,1,2,2,2,2,3,4,2,2,2,2,2,5,2,2,2],"groups":[{"type":["ready","ready"],"at":[1,0],"seat":[0,1],',
    '"entropy":[null,null]},{"type":["dealt"],"at":[0],"hands":[[["',
    '"AS","2S","3S","4S","5S","6S","7S","8S","9S","TS","JS","QS","KS","AH","2H","3H","4H","5H","6H","7H","8H","9H",',
    '"TH","JH","QH","KH"],["AD","2D","3D","4D","5D","6D","7D","8D","9D","TD","JD","QD","KD","AC","2C","3C","4C",',
    '"5C","6C","7C","8C","9C","TC","JC","QC","KC"]]],"dealer":[0]},{"type":["laid","laid"],"at":[600],',
    '"seat":[1,0,1,0,1,1,0,0,0,1],"card":["AS"],"auto":[false,false,true]},{"type":["slapped","slapped"],"at":[3],',
    '"seat":[0],"number":[3],"verdict":["racing","racing","wrong","late"],"reactionMs":[2],"timing":[{"ownerMs":2,',
    '"link":null,"capMs":250,"hopMs":0,"uncoveredMs":null},{"ownerMs":3,"link":{"elapsedMs":3,"claimedMs":3,',
    '"roundTripMs":2,"allowanceMs":2},"capMs":250,"hopMs":0,"uncoveredMs":null}],"via":["api_key","app"]},',
    '{"type":["won","won"],"at":[0],"seat":[0],"reason":["slap","slap"],"race":[{"number":3,"slaps":[{"seat":0,',
    '"reactionMs":2}]},{"number":1,"slaps":[{"seat":1,"reactionMs":3},{"seat":0,"reactionMs":3}]}]},',
    '{"type":["won"],"at":[1200,1200],"seat":[1],"reason":["challenge","challenge","unanswered"]},',
    '{"type":["left"],"at":[1],"seat":[1],"reason":["resigned"]},{"type":["ended"],"at":[0],"result":[{"reason":',
    '"marriage","tens","top_bottom","four_in_a_row","joker","status":"left","queue":"casual","queue":"table",',
    '"queue":null,"rated":false,"pausable":true,',
    `{"id":"mat_",${RULES}"queue":"duel","tournamentId":null,"rated":true,"handicapsMs":[],"pausable":false,`,
    '"fixedDeal":null,"shuffle":{"algorithm":"hmac-sha256-fisher-yates-v1","commitment":"","seed":""},',
    '"createdAt":1,"readyBy":1',
    '","status":"ended","seq":',
    `"fixedDeal":false,"seats":[{"seat":0,"cardCount":52,${SEAT},{"seat":1,"cardCount":0,${SEAT}],`,
    '"pile":{"cards":[],"deadCount":0},"challenge":null,"dueTo":null,"next":null,"pause":null,"createdAt":"20',
    'Z","readyBy":null,"startedAt":"20Z","endsAt":"20Z","endedAt":"20Z","shuffle":{',
    '","entropy":[null,null],"dealer":0,"seed":"',
    '"},"result":{"reason":"all_cards","standings":[{"seat":0,"place":1,"cardCount":52},',
    '{"seat":1,"place":2,"cardCount":0}]},"ratingChanges":null}',
    '{"cardsPlayed":,"cardsWon":,"cardsBurned":0,"comebacks":0,"piles":{"slap":,"challenge":,"unanswered":0},',
    '"slaps":{"won":,"lost":0,"late":0,"wrong":0},"slapsByRule":{"double":{"won":,"lost":0,"late":0},',
    '"sandwich":{"won":,"lost":0,"late":0}},"reactions":{"bins":{"200":[1,20],"300":[1,30],"400":[1,40]},"bestMs":',
    ',"underFloor":0},"spotting":{"double":{"combinations":,"spotted":},"sandwich":{"combinations":,"spotted":}}}',
  ].join(''),
);

const OPTIONS = { dictionary: DICTIONARY };

export function packJson(value: object): Buffer<ArrayBuffer> {
  return Buffer.concat([Buffer.of(DEFLATED), deflateRawSync(JSON.stringify(value), OPTIONS)]);
}

export function isDeflated(packed: Uint8Array): boolean {
  return packed[0] === DEFLATED;
}

export function unpackJson(packed: Uint8Array): unknown {
  const text = isDeflated(packed) ? inflateRawSync(packed.subarray(1), OPTIONS) : Buffer.from(packed);
  return JSON.parse(text.toString());
}
