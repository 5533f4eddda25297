#if !defined FROM_DATABASE || !defined ADDED || defined REMOVED || defined ALSO_REMOVED || defined LEGACY
#error the flags are wrong
#endif

void each_flag_set(void) {
#ifdef GPU
#pragma target update // want: ignored-directive error
#else
#pragma target teams // want: ignored-directive error
#endif
}
