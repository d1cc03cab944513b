/* The vocabulary of the C that cezve generates. Each operation has Java's meaning, and none is undefined in C. */
#ifndef CEZVE_H
#define CEZVE_H

#ifdef __FAST_MATH__
#error "Java's floating point needs -fno-fast-math"
#endif

typedef __UINT8_TYPE__ cezve_boolean;
typedef __INT8_TYPE__ cezve_byte;
typedef __UINT16_TYPE__ cezve_char;
typedef __INT16_TYPE__ cezve_short;
typedef __INT32_TYPE__ cezve_int;
typedef __INT64_TYPE__ cezve_long;
typedef float cezve_float;
typedef double cezve_double;
typedef char *cezve_ref;

typedef __INT32_TYPE__ i32;
typedef __INT64_TYPE__ i64;
typedef __UINT32_TYPE__ u32;
typedef __UINT64_TYPE__ u64;
typedef char *ref;

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define CHANCE(probability, condition) __builtin_expect_with_probability(!!(condition), 1, probability)

/* Calls. A method takes its thread's context first. It takes and gives floating-point numbers as their bits. */

typedef struct {
    volatile i64 stack_limit;
    i64 cursor;
    i64 limit;
    ref thread;
    volatile i64 is_alone;
} Context;

typedef struct {
    u64 value;
    ref exception;
} Returned;

#define EXTERN extern __attribute__((visibility("hidden")))
#ifdef __clang__
#define METHOD __attribute__((visibility("hidden"), section("{{ text_section }}"), noinline)) Returned
#else
#define METHOD __attribute__((visibility("hidden"), section("{{ text_section }}"), noinline, noclone, no_icf)) Returned
#endif

#define RETURN(value) return (Returned){(u64)(value), 0}
#define THROW(exception) return (Returned){(u64)(exception), exception}

/* Enters the place after a call in the table that stack traces use. Each `asm` has a text of its own: the first keeps
   calls from being merged, and the second keeps two calls from sharing what follows them. */
#define CALL(frame, call) COUNTED_CALL(frame, call, __COUNTER__)
#define COUNTED_CALL(frame, call, number) NUMBERED_CALL(frame, call, number)
#define NUMBERED_CALL(frame, call, number)                                                                             \
    __extension__({                                                                                                    \
        __asm__ volatile("# call " #number);                                                                           \
        Returned returned = call;                                                                                      \
        __asm__ volatile("1: .pushsection {{ sites_section }}, \"a\"; .balign 4; .long 1b - ., .Lframe" #frame " - .;" \
                         ".popsection # call " #number);                                                               \
        returned;                                                                                                      \
    })

#define FRAME_RECORD(frame, method, caller, line, bci)                                                                 \
    __asm__(".pushsection .rodata; .balign 4; .Lframe" #frame ": .long " #method " - ., " caller "; .short " #line     \
            ", " #bci "; .popsection")
#define FRAME(frame, method, line, bci) FRAME_RECORD(frame, method, "0", line, bci)
#define INLINED_FRAME(frame, method, line, bci, caller) FRAME_RECORD(frame, method, ".Lframe" #caller " - .", line, bci)

EXTERN Returned {{ check_stack }}(Context *);

/* Catches both an overflow of the stack and a request for a safepoint. */
#define CHECK_STACK(frame)                                                                                             \
    if (UNLIKELY((u64)__builtin_frame_address(0) < (u64)context->stack_limit)) {                                       \
        Returned checked = CALL(frame, {{ check_stack }}(context));                                                    \
        if (checked.exception) return checked;                                                                         \
    }

/* Memory. Each field and each kind of element has a structure of its own, which tells the compiler what cannot alias. */

#define DECLARE_FIELD(name, kind, offset) enum { name##_offset = offset }; struct name { cezve_##kind value; }
#define FIELD(name, object) (((struct name *)((object) + name##_offset))->value)

DECLARE_FIELD(cezve_type, int, {{ type_offset }});
DECLARE_FIELD(cezve_length, int, {{ length_offset }});
#define TYPE_OF(object) FIELD(cezve_type, object)
#define LENGTH(array) FIELD(cezve_length, array)

#define DECLARE_KIND(kind)                                                                                             \
    struct kind##_element { cezve_##kind value; };                                                                     \
    struct kind##_of_type { cezve_##kind value; };                                                                     \
    typedef cezve_##kind __attribute__((may_alias, aligned(1))) raw_##kind
{%- for kind in kinds %}
DECLARE_KIND({{ kind }});
{%- endfor %}

#define ELEMENT(kind, array, index) (((struct kind##_element *)((array) + {{ elements_offset }}))[index].value)
#define RAW(kind, base, offset) (*(raw_##kind *)((u64)(base) + (u64)(offset)))

/* The linker fills in the id of a type, so adding a class to the program changes no other file. */
#ifdef __PIC__
/* The compiler would take the symbol for an address that moves with a shared library. */
#define ID(type) __extension__({ u64 id_; __asm__("movabsq $" #type ", %0" : "=r"(id_)); (i32)id_; })
#else
#define ID(type) ((i32)(u64)(type))
#endif

EXTERN char {{ types_symbol }}[];
#define TYPE_FIELD(kind, type, offset) (((struct kind##_of_type *)((u64){{ types_symbol }} + (type) + (offset)))->value)

#define SHARED(kind, place) ((cezve_##kind __attribute__((may_alias)) *)(void *)&(place))
#define LOAD(order, kind, place) __atomic_load_n(SHARED(kind, place), __ATOMIC_##order)
#define STORE(order, kind, place, value) __atomic_store_n(SHARED(kind, place), value, __ATOMIC_##order)
#define EXCHANGE(kind, address, value) __atomic_exchange_n((cezve_##kind *)(address), value, __ATOMIC_SEQ_CST)
#define FETCH_ADD(kind, address, value) __atomic_fetch_add((cezve_##kind *)(address), value, __ATOMIC_SEQ_CST)
#define COMPARE_EXCHANGE(kind, address, expected, value)                                                               \
    __sync_val_compare_and_swap((cezve_##kind *)(address), (cezve_##kind)(expected), (cezve_##kind)(value))
#define FENCE(order) __atomic_thread_fence(__ATOMIC_##order)

/* The collector finds an object only while a register or the stack points into it. */
#define KEEP_ALIVE(object) __asm__ volatile("" : : "g"(object))

/* Arithmetic. It wraps, so it is done without a sign. */

#define IADD(a, b) ((i32)((u32)(a) + (u32)(b)))
#define LADD(a, b) ((i64)((u64)(a) + (u64)(b)))
#define ISUB(a, b) ((i32)((u32)(a) - (u32)(b)))
#define LSUB(a, b) ((i64)((u64)(a) - (u64)(b)))
#define IMUL(a, b) ((i32)((u32)(a) * (u32)(b)))
#define LMUL(a, b) ((i64)((u64)(a) * (u64)(b)))
#define IUDIV(a, b) ((i32)((u32)(a) / (u32)(b)))
#define LUDIV(a, b) ((i64)((u64)(a) / (u64)(b)))
#define IUREM(a, b) ((i32)((u32)(a) % (u32)(b)))
#define LUREM(a, b) ((i64)((u64)(a) % (u64)(b)))
#define INEG(a) ISUB(0, a)
#define LNEG(a) LSUB(0, a)
#define IABS(a) ((a) < 0 ? INEG(a) : (a))
#define LABS(a) ((a) < 0 ? LNEG(a) : (a))
#define ISHL(a, n) ((i32)((u32)(a) << ((n) & 31)))
#define LSHL(a, n) ((i64)((u64)(a) << ((n) & 63)))
#define ISHR(a, n) ((i32)(a) >> ((n) & 31))
#define LSHR(a, n) ((i64)(a) >> ((n) & 63))
#define IUSHR(a, n) ((i32)((u32)(a) >> ((n) & 31)))
#define LUSHR(a, n) ((i64)((u64)(a) >> ((n) & 63)))
#define IROTL(a, n) ((i32)((u32)(a) << ((n) & 31) | (u32)(a) >> (-(u32)(n) & 31)))
#define LROTL(a, n) ((i64)((u64)(a) << ((n) & 63) | (u64)(a) >> (-(u32)(n) & 63)))
#define IMULHI(a, b) ((i32)((i64)(a) * (b) >> 32))
#define LMULHI(a, b) ((i64)((__int128)(a) * (b) >> 64))
#define IUMULHI(a, b) ((i32)((u64)(u32)(a) * (u32)(b) >> 32))
#define LUMULHI(a, b) ((i64)((unsigned __int128)(u64)(a) * (u64)(b) >> 64))
#define IBITCOUNT(a) __builtin_popcount(a)
#define LBITCOUNT(a) __builtin_popcountll(a)
#define ICLZ(a) ((a) ? __builtin_clz(a) : 32)
#define LCLZ(a) ((a) ? __builtin_clzll(a) : 64)
#define ICTZ(a) ((a) ? __builtin_ctz(a) : 32)
#define LCTZ(a) ((a) ? __builtin_ctzll(a) : 64)
#define IBSWAP(a) ((i32)__builtin_bswap32(a))
#define LBSWAP(a) ((i64)__builtin_bswap64(a))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

#define INLINE static inline __attribute__((always_inline))

INLINE i32 IDIV(i32 a, i32 b) { return b == -1 ? INEG(a) : a / b; }
INLINE i64 LDIV(i64 a, i64 b) { return b == -1 ? LNEG(a) : a / b; }
INLINE i32 IREM(i32 a, i32 b) { return b == -1 ? 0 : a % b; }
INLINE i64 LREM(i64 a, i64 b) { return b == -1 ? 0 : a % b; }

/* A number that is too large gives the nearest integer, and NaN gives zero. */
#define SATURATING(name, from, to, magnitude, limit, greatest)                                                         \
    INLINE to name(from a) { return LIKELY(magnitude(a) < limit) ? (to)a : a > 0 ? greatest : a < 0 ? -greatest - 1 : 0; }
SATURATING(F2I, float, i32, __builtin_fabsf, 0x1p31f, __INT32_MAX__)
SATURATING(F2L, float, i64, __builtin_fabsf, 0x1p63f, __INT64_MAX__)
SATURATING(D2I, double, i32, __builtin_fabs, 0x1p31, __INT32_MAX__)
SATURATING(D2L, double, i64, __builtin_fabs, 0x1p63, __INT64_MAX__)

#define REINTERPRET(from, to, value) (((union { from given; to wanted; }){.given = (value)}).wanted)
#define FLOAT_BITS(value) REINTERPRET(float, i32, value)
#define DOUBLE_BITS(value) REINTERPRET(double, i64, value)
#define FLOAT_OF(bits) REINTERPRET(i32, float, (i32)(bits))
#define DOUBLE_OF(bits) REINTERPRET(i64, double, (i64)(bits))

#endif
