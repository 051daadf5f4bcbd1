package dev.pcmconsole.services.config;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.note.Contact;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the key {@code contacts}. */
final class ContactsParser {
    private static final String ADDRESS = "hpc@example.org";
    private static final String CONTACT = "{name: Campus HPC, email: " + ADDRESS + "}";
    private static final Pattern PLAIN_ADDRESS =
            Pattern.compile("[^\\p{Z}\\p{C}@,;:<>()\\[\\]\"\\\\]+@[\\p{L}\\p{N}][\\p{L}\\p{N}.-]*");

    private ContactsParser() {}

    static Map<String, Contact> parse(@Nullable Entry section) throws ConfigException {
        if (section == null || section.isEmpty()) {
            return Map.of();
        }
        Map<String, Contact> contacts = new HashMap<>();
        for (Entry entry : section.children("{campus: " + CONTACT + "}").values()) {
            Map<String, Entry> parts = entry.children(CONTACT, List.of("name", "email"));
            Entry name = parts.get("name");
            String key = entry.trimmedKey();
            Contact contact = new Contact(name == null ? key : name.text("Campus HPC"), addresses(parts.get("email")));
            if (contacts.put(key, contact) != null) {
                throw entry.mistake(Message.of("contacts.repeated", key));
            }
        }
        return Map.copyOf(contacts);
    }

    private static List<String> addresses(@Nullable Entry email) throws ConfigException {
        if (email == null) {
            return List.of();
        }
        List<String> addresses = new ArrayList<>();
        for (Entry item : email.isScalar() ? List.of(email) : email.items("[" + ADDRESS + "]")) {
            String address = item.text(ADDRESS);
            if (!PLAIN_ADDRESS.matcher(address).matches()) {
                throw item.mistake(Message.of("contacts.notAddress", address));
            }
            addresses.add(address);
        }
        return List.copyOf(addresses);
    }
}
