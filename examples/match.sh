#!/bin/sh
# A whole match over REST, with curl and sed. The deal is fixed, so the second card makes a double.
#
#   sh examples/match.sh [server]
set -eu
API=${1:-http://localhost:3000}/v1

# call TOKEN PATH [BODY]: posts, and stops the script at a refusal.
call() {
  answer=$(curl -sS "$API$2" ${1:+-H "Authorization: Bearer $1"} -d "${3:-}")
  case $answer in *'"detail":'*) echo "$answer" >&2 && exit 1 ;; esac
  printf '%s\n' "$answer"
}

ada=$(call '' /auth/guest '{"displayName": "Ada"}' | sed 's/.*"token":"\([^"]*\)".*/\1/')
[ -n "$ada" ]
bo=$(call '' /auth/guest '{"displayName": "Bo"}' | sed 's/.*"token":"\([^"]*\)".*/\1/')

code=$(call "$ada" /lobbies '{"deal": [["7H", "2C"], ["7S"]]}' | sed 's/.*"code":"\([^"]*\)".*/\1/')
call "$bo" "/lobbies/$code/join" >/dev/null
match=$(call "$ada" "/lobbies/$code/start" | sed 's/.*"id":"\(mat_[^"]*\)".*/\1/')
call "$ada" "/matches/$match/ready" >/dev/null
call "$bo" "/matches/$match/ready" >/dev/null

printf 'Ada lays:  ' && call "$ada" "/matches/$match/play" '{"number": 1}'
printf 'Bo lays:   ' && call "$bo" "/matches/$match/play" '{"number": 2}'
printf 'Ada slaps: ' && call "$ada" "/matches/$match/slap" '{"number": 2}'

printf 'Result:    '
curl -fsS "$API/matches/$match" | sed 's/.*"result":\({[^]]*]}\).*/\1/'
printf '\nReplay:    %s\n' "$API/matches/$match/replay"
