package dev.pcmconsole.services.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.services.system.UserFolders;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class TeamStoreParserTest {
    private static final String LIKELY = ":/[]@?#% .09a名";

    @Property(tries = 500, seed = "1")
    void aMistypedUrlIsRefusedOrNamesOneServerAndOneDatabase(@ForAll long seed) {
        Random random = new Random(seed);
        StringBuilder url = new StringBuilder("postgresql://db.example.org:5432/pcm");
        url.setCharAt(random.nextInt(url.length()), LIKELY.charAt(random.nextInt(LIKELY.length())));
        ConfigParser parser = new ConfigParser(List.of(), UserFolders.of("Linux", Path.of("home"), Map.of()));

        try {
            TeamStore team = parser.parse(
                            "history: {url: '" + url + "', user: ops, follow: true}", Path.of("config.yaml"))
                    .operations()
                    .team();
            assertThat(team.host() + team.database()).doesNotContainPattern("[/@?#% ]");
            assertThat(url.toString()).contains("//" + team.host(), "/" + team.database());
        } catch (ConfigException refused) {
            assertThat(refused.reason().toString()).contains("team.config.");
        }
    }
}
