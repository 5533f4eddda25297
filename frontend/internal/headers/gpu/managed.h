/* libclang does not show the attribute "managed", but it shows an annotation. */
#undef __managed__
#define __managed__ __attribute__((device)) __attribute__((annotate("omplint managed")))
