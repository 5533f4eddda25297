void not_excluded(void) {
#pragma target update // want: ignored-directive error
}
